#pragma once

#include "ir/kernel.hpp"
#include "planner/iteration_space.hpp"

namespace atidlas::planning {

/// Gives two kernels one iteration space, in which an array that both go through is at the same
/// places. Either kernel may have joined axes that the other keeps apart, or have them in another
/// order. The guest has as many elements as the host or, unless it reduces, as the host has lines.
///
/// After a failure the kernels are of no use.
bool align(ir::kernel& guest, ir::kernel& host, batching how);

/// A quick test, without which `align` would fail.
bool may_align(ir::kernel const& guest, ir::kernel const& host);

}  // namespace atidlas::planning
