#pragma once

#include "ir/kernel.hpp"

namespace atidlas::planning {

/// Whether `inner` could be a pairwise kernel with more results than operands, whose table of
/// results `outer` reduces along one of its axes. It is a quick test.
bool may_nest(ir::kernel const& inner, ir::kernel const& outer);

/// Gives two such kernels one shape, in which `inner` reduces each row and `outer` has a matrix for
/// each of its lines. If it cannot, they are left spoilt.
bool nest(ir::kernel& inner, ir::kernel& outer);

}  // namespace atidlas::planning
