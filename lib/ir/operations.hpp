#pragma once

#include <atidlas/detail/definition.hpp>

// The built-in operations that kernels call by name, as they do a user's template.

namespace atidlas::ir {

/// Of a mirrored matrix and a vector.
detail::definition const& symv();

/// Sums the rows of its first operand that have the same label in its second.
detail::definition const& sum_rows_by();

// These work in place, on the kernel's target.

/// Solves with its one operand, a triangle, for a target of `cols` columns.
detail::definition const& triangular_solve(std::int64_t cols);
/// Factors the lower triangle, and leaves NaN on the diagonal from a pivot that is not positive.
detail::definition const& cholesky();
/// Factors a panel. Its operands are the blocks to the left and right of it, whose rows it swaps
/// too, and the same rows of the pivots and of the permutation.
detail::definition const& lu();
/// Copies row i of its first operand to the row that element i of its second names, unless the
/// target has no such row. The named rows must have no element in common with one another or with
/// the operands. The target's other rows may.
detail::definition const& put_rows();

/// The root of a statement that works on its whole target. The nodes before it are arrays: for `lu`
/// the pivots and the permutation, and for `put_rows` its operands.
constexpr detail::node update_by(detail::definition const& operation, std::uint8_t operands) {
  return {.code = detail::op::update, .arity = operands, .custom = &operation};
}

}  // namespace atidlas::ir
