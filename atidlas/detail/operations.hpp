#pragma once

#include <atidlas/detail/node.hpp>
#include <cstdint>

// What the public functions need from the folders of their operations.

namespace atidlas::detail {

// Each throws a `shape_error` that quotes what does not fit.
shape solution_shape(shape triangle, shape rhs);
void check_system(shape matrix, shape rhs);
void check_right_solve(shape rhs, shape triangle);
shape grouped_shape(shape values, std::int64_t labels, std::int64_t groups);

/// The operation that `sum_rows_by` calls.
definition const& row_grouping();

}  // namespace atidlas::detail
