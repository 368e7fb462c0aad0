#pragma once

#include "ir/composite.hpp"

namespace atidlas::ops {

/// Gives both factors in one matrix, the pivots, the permutation that those add up to, and the
/// status. A pivot fails if it is zero or NaN.
extern const ir::composite lu;

/// Of such factors, their permutation and right-hand sides.
extern const ir::composite lu_solve;

}  // namespace atidlas::ops
