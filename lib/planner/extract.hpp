#pragma once

#include <atidlas/device.hpp>

#include "core/view.hpp"
#include "ir/kernel.hpp"
#include "planner/term.hpp"

namespace atidlas::planning {

/// Overwrites `k` with the kernel for `target = all[root]`, reusing its capacity. A product's
/// inputs must be arrays.
void extract_kernel(terms all, int root, core::view const& target, device_kind kind, ir::kernel& k);

/// Whether running `k` could overwrite an element that is still to be read.
bool has_hazard(ir::kernel const& k);

}  // namespace atidlas::planning
