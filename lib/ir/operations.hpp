#pragma once

#include <atidlas/detail/definition.hpp>

// The built-in operations that kernels call by name, as they do a user's template.

namespace atidlas::ir {

/// Of a mirrored matrix and a vector.
detail::definition const& symv();

// These work in place, on the kernel's target.

/// Solves with its one operand, a triangle, for a target of `cols` columns.
detail::definition const& triangular_solve(std::int64_t cols);
/// Factors the lower triangle, and leaves NaN on the diagonal from a pivot that is not positive.
detail::definition const& cholesky();
/// Factors a panel. Its operands are the blocks to the left and right of it, whose rows it swaps
/// too, and the same rows of the pivots and of the permutation.
detail::definition const& lu();

/// The root of a statement that factors its whole target. For `lu`, the nodes before it are the
/// pivots and the permutation.
constexpr detail::node update_by(detail::definition const& factorization, std::uint8_t operands) {
  return {.code = detail::op::update, .arity = operands, .custom = &factorization};
}

}  // namespace atidlas::ir
