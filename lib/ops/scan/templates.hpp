#pragma once

#include <atidlas/templates.hpp>
#include <optional>
#include <string>

#include "ops/shared/reducer.hpp"
#include "ops/vocabulary.hpp"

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

/// If the kernel reduces each line of results, and stores none.
std::optional<reducer> reducer_of_scan(kernel_form const& form);

/// The `$arguments` and `$prologue` then give the number of `slices`, their `depth`, and `totals`,
/// which has room for a state for each slice of each line.
vocabulary with_slices(vocabulary words, kernel_form const& form);

/// Of `total_slices` and the kernel `name`, whose work-groups take a slice of one of `strips` each.
launch_plan scan_launches(kernel_form const& form, std::string_view name, std::int64_t strips,
                          std::int64_t depth);

detail::any_template tiled_scan_template();
detail::any_template cpu_scan_template();

}  // namespace atidlas::ops
