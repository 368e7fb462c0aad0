#pragma once

#include <atidlas/detail/definition.hpp>

#include "ir/composite.hpp"

// The built-in operations that kernels call by name, as they do a user's template.

namespace atidlas::ir {

/// Of a mirrored matrix and a vector.
detail::definition const& symv();

/// Sums the rows of its first operand that have the same label in its second.
detail::definition const& sum_rows_by();

/// Of a triangle and a right-hand side.
extern const composite triangular_solve;
/// Factors the lower triangle, and leaves NaN on the diagonal from a pivot that is not positive.
extern const composite cholesky;
/// Gives both factors in one matrix, the pivots, and the permutation that those add up to.
extern const composite lu;
/// Of values, indices and a matrix. Copies row i of the values to the row that index i names,
/// unless there is no such row. The named rows must have no element in common with one another or
/// with the other operands.
extern const composite put_rows;

}  // namespace atidlas::ir
