#pragma once

#include "core/view.hpp"
#include "ir/kernel.hpp"
#include "planner/term.hpp"

namespace atidlas::planning {

/// Overwrites `k` with the kernel for `target = all[root]`, reusing its capacity. A product's
/// inputs must be arrays. Operands are marked as aligned only if `alignment_pays`.
void extract_kernel(terms all, int root, core::view const& target, bool alignment_pays,
                    ir::kernel& k);

/// Whether running `k` could overwrite an element that is still to be read.
bool has_hazard(ir::kernel const& k);

}  // namespace atidlas::planning
