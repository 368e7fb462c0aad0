#pragma once

#include "ir/composite.hpp"

namespace atidlas::ops {

/// Factors the lower triangle, and leaves NaN on the diagonal from a pivot that is not positive.
extern const ir::composite cholesky;

}  // namespace atidlas::ops
