#pragma once

#include "ir/composite.hpp"

namespace atidlas::ops {

/// Factors the lower triangle, and gives the status too. A pivot fails if it is not positive, and
/// the diagonal is NaN from there on.
extern const ir::composite cholesky;

}  // namespace atidlas::ops
