#pragma once

#include <atidlas/templates.hpp>
#include <string>

// A scan's kernel runs down each column. If there are too few columns to fill the device, they are
// cut into *slices*, and a first launch finds each slice's total. No work-group waits for another,
// and the order of merging follows from the sizes alone, so every run gives the same bits.

namespace atidlas::ops {

/// OpenCL C for the arithmetic of a scan, whose variant is an operator.
///
/// It defines `state_t` and its `identity`. `lift(x)` is the state of one element, `merge(a, b)`
/// joins two, and `finish(s)` is a state's value. `carry_on(&carry, &error, s)` merges into a state
/// that lasts for long, without letting its rounding errors add up. The error starts as `no_error`.
std::string scan_algebra(kernel_form const& form);
int state_bytes(kernel_form const& form);

detail::any_template tiled_scan_template();
detail::any_template cpu_scan_template();

}  // namespace atidlas::ops
