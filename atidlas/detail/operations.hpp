#pragma once

#include <atidlas/detail/node.hpp>
#include <cstdint>

// What the public functions need from the folders of their operations.

namespace atidlas::detail {

/// The integers that an operation of several kernels takes beside its operands. They are its node's
/// value, and the operation says what they mean.
struct attributes {
  std::int64_t count = 0;
  std::int32_t axis = col_axis;
  std::int32_t mode = 0;
};

// Each throws a `shape_error` that quotes what does not fit.
shape solution_shape(shape triangle, shape rhs);
void check_system(shape matrix, shape rhs);
void check_right_solve(shape rhs, shape triangle);
shape grouped_shape(shape values, std::int64_t labels, std::int64_t groups);

/// The operation that `sum_rows_by` calls.
definition const& row_grouping();

}  // namespace atidlas::detail
