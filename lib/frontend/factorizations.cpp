#include <fmt/core.h>

#include <algorithm>
#include <atidlas/detail/factoring.hpp>
#include <atidlas/detail/spectra.hpp>
#include <atidlas/error.hpp>
#include <atidlas/math.hpp>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

#include "core/text.hpp"
#include "ops/cholesky/cholesky.hpp"
#include "ops/lu/lu.hpp"
#include "runtime/storage.hpp"

namespace atidlas::detail {
namespace {

/// An integer for each matrix, as a row.
array_handle new_status(array_handle const& a) {
  return {element_type::i32, {1, a.size().batches}, layout::column_major, a.context()};
}

/// More elements take longer to read than to reduce.
constexpr std::int64_t most_read = 1 << 12;

bool may_have_failed(array_handle const& status) {
  if (status.size().cols <= most_read) return true;
  return any_of(matrix_view<const std::int32_t>(status) != 0).get();
}

/// Waits for the status, and names the first pivot that failed.
std::optional<std::string> failed_pivot(array_handle const& status) {
  if (!may_have_failed(status)) return std::nullopt;
  std::vector<std::int32_t> each(static_cast<std::size_t>(status.size().cols));
  status.download(each.data(), each.size());
  const auto failed = std::ranges::find_if(each, [](std::int32_t pivot) { return pivot != 0; });
  if (failed == each.end()) return std::nullopt;
  return fmt::format("pivot {}{}, counted from 0,", std::abs(*failed) - 1,
                     each.size() > 1 ? fmt::format(" of matrix {}", failed - each.begin()) : "");
}

template <class T>
std::optional<std::int64_t> first_not_finite(matrix_view<const T> const& values) {
  if (values.size() > most_read && all_of(isfinite(values)).get()) return std::nullopt;
  const std::vector<T> all = values.to_host();
  const auto failed = std::ranges::find_if(all, [](T value) { return !std::isfinite(value); });
  if (failed == all.end()) return std::nullopt;
  return (failed - all.begin()) / values.rows();
}

/// Waits for the values, and names the first column that failed.
std::optional<std::int64_t> first_not_finite(array_handle const& values) {
  return is_double(values.elements().type) ? first_not_finite(matrix_view<const double>(values))
                                           : first_not_finite(matrix_view<const float>(values));
}

}  // namespace

void check_least_squares(shape matrix, shape rhs) {
  check_system(matrix, rhs);
  if (matrix.rows >= matrix.cols) return;
  throw shape_error(
      fmt::format("qr cannot solve with {}: it has more columns than rows, and so many solutions",
                  core::describe(matrix)));
}

array_handle column_batch(array_handle const& columns) {
  view each = columns.elements();
  if (each.size.cols == 1) return columns;
  each.size = {each.size.rows, 1, each.size.cols};
  each.batch_stride = each.col_stride;
  return {columns, each};
}

array_handle diagonals_of(array_handle const& matrices) {
  view all = matrices.elements();
  all.size = {all.size.rows, all.size.batches};
  all.row_stride += all.col_stride;
  all.col_stride = std::exchange(all.batch_stride, 0);
  return {matrices, all};
}

void factor_cholesky(array_handle const& a) {
  if (core::count(a.size()) == 0) return;
  const array_handle status = new_status(a);
  a.owner()->engine->run(
      ir::in_place(ops::cholesky, {a.elements(), column_batch(status).elements()}));
  if (const auto pivot = failed_pivot(status)) {
    throw numerical_error(
        fmt::format("cholesky: the matrix is not positive definite: {} is not positive; if "
                    "rounding is the cause, add a little to the diagonal",
                    *pivot));
  }
}

void factor_lu(array_handle const& a, array_handle const& pivots, array_handle const& permutation,
               singular matrices) {
  if (core::count(a.size()) == 0) return;
  const array_handle status = new_status(a);
  a.owner()->engine->run(ir::in_place(
      ops::lu, {a.elements(), column_batch(pivots).elements(), column_batch(permutation).elements(),
                column_batch(status).elements()}));
  if (matrices == singular::allowed) return;
  if (const auto pivot = failed_pivot(status))
    throw numerical_error(fmt::format("lu: the matrix is singular: {} is zero or NaN", *pivot));
}

void check_metric(shape a, shape b) {
  if (a.rows == b.rows && a.cols == b.cols) return;
  throw shape_error(fmt::format("eigh takes matrices of one size, not {} and {}", core::describe(a),
                                core::describe(b)));
}

void check_has_condition(shape a) {
  if (a.rows == 0 || a.cols == 0)
    throw shape_error(fmt::format("cond: a {} matrix has no condition number", core::describe(a)));
}

void check_values(char const* operation, array_handle const& values) {
  if (const auto which = first_not_finite(values)) {
    throw numerical_error(fmt::format(
        "{}: {} has no decomposition: it holds NaN or Inf, or a value overflows", operation,
        values.size().cols > 1 ? fmt::format("matrix {}, counted from 0,", *which) : "the matrix"));
  }
}

}  // namespace atidlas::detail
