#pragma once

#include "ir/composite.hpp"

namespace atidlas::ops {

/// Of a triangle and a right-hand side.
extern const ir::composite triangular_solve;

/// Its decomposition, which solves for `x` in place.
void substitute(ir::composer& out, core::view const& triangle, core::view const& x);

}  // namespace atidlas::ops
