#pragma once

#include <algorithm>
#include <atidlas/batch.hpp>
#include <atidlas/detail/factoring.hpp>
#include <atidlas/detail/lines.hpp>
#include <atidlas/reductions.hpp>
#include <atidlas/tensor.hpp>
#include <cstdint>
#include <limits>
#include <optional>
#include <type_traits>

// What `eigh` and `svd` share.

namespace atidlas::detail {

/// A vector, or for a batch a matrix with a column for each.
template <class T, int Rank>
using spectrum = std::conditional_t<Rank == 2, vector<type_for<real_part(type_of<T>)>>,
                                    matrix<type_for<real_part(type_of<T>)>>>;

/// Waits, and throws `numerical_error` if a matrix had no decomposition.
void check_values(char const* operation, array_handle const& values);

// These throw `shape_error`.
void check_metric(shape a, shape b);
void check_has_condition(shape a);

/// Returns the values that `operation` finds in `a`, and gives `targets` the vectors.
template <class T, class E, class... Targets>
auto decomposed(char const* operation, E const& a, Targets&... targets) {
  constexpr int rank = rank_of<E>;
  const shape size = closed_shape(op::composite, shape_of(a));
  const std::int64_t count = std::min(size.rows, size.cols);
  spectrum<T, rank> values = [&] {
    if constexpr (rank == 2) {
      return spectrum<T, rank>(count, context_in(a));
    } else {
      return spectrum<T, rank>(count, size.batches, context_in(a));
    }
  }();
  const vectors mode = sizeof...(Targets) == 0 ? vectors::none : vectors::thin;
  const auto found = make_expression<T, rank>(
      {.code = op::composite,
       .type = type_of<T>,
       .arity = 1,
       .size = {count, 1, size.batches},
       .value = scalar_bits(attributes{.mode = static_cast<std::int32_t>(mode)}),
       .custom = &define({.name = operation})},
      tree_of(a));
  if (values.size() == 0) return values;
  const auto nodes = flatten(tree_of(found));
  const array_handle each = column_batch(tree_of(values));
  evaluate_results({{&each, nodes}, {&tree_of(targets), nodes}...});
  check_values(operation, tree_of(values));
  return values;
}

/// Each matrix's values as a row, which broadcasts against its vectors.
template <class Values>
auto as_rows(Values const& values) {
  using column = tensor_view<const value_of<Values>, rank_of<Values> + 1>;
  return trans(column(as_tensor(column_batch(tree_of(values)))));
}

/// The first value, or 0 if there is none: a scalar, or one for each matrix.
template <class Values>
auto leading(Values const& values) {
  const range first(0, std::min<std::int64_t>(shape_of(values).rows, 1));
  if constexpr (rank_of<Values> == 1) {
    return sum(values(first));
  } else {
    return each_matrix(sum(values(first, all), per_col));
  }
}

/// Which of a matrix's singular values are more than so much of the largest: by default, more than
/// its rounding.
template <class Values>
auto significant(Values const& values, shape matrix, std::optional<double> tolerance) {
  using real = value_of<Values>;
  constexpr std::int64_t most_epsilons = 1000;
  const std::int64_t epsilons = std::min(std::max(matrix.rows, matrix.cols), most_epsilons);
  const real rounding = static_cast<real>(epsilons) * std::numeric_limits<real>::epsilon();
  return as_rows(values) > static_cast<real>(tolerance.value_or(rounding)) * leading(values);
}

}  // namespace atidlas::detail
