#pragma once

#include <atidlas/detail/operations.hpp>
#include <atidlas/expression.hpp>
#include <atidlas/generators.hpp>
#include <atidlas/views.hpp>
#include <cstdint>
#include <utility>

// Indices are only known on the device. One that is out of range touches no memory, and
// reading the result throws a `shape_error` that quotes it.

namespace atidlas {
namespace detail {

template <class I>
constexpr void require_indices() {
  static_assert(rank_of<I> == 1 && !is_floating(type_in<I>) && type_in<I> != element_type::boolean,
                "atidlas: indices and labels are a vector of integers");
}

}  // namespace detail

/// Row `i` of the result is row `indices[i]` of `source`. A vector's rows are its elements.
template <detail::array_like E, detail::array_like I>
auto take_rows(E&& source, I&& indices) {
  static_assert(detail::rank_of<E> == 1 || detail::rank_of<E> == 2,
                "atidlas: take_rows takes a matrix or a vector");
  detail::require_indices<I>();
  const shape from = detail::closed_shape(detail::op::take_row, detail::shape_of(source));
  const detail::node root{.code = detail::op::take_row,
                          .type = detail::type_in<E>,
                          .size = detail::checked_shape(detail::shape_of(indices).rows, from.cols)};
  const detail::node in_columns{.code = detail::op::each_col, .size = root.size};
  return detail::make_expression<detail::value_of<E>, detail::rank_of<E>, detail::doubling_in<E>>(
      root, tree_of(std::forward<E>(source)),
      tree_of(
          detail::make_expression<std::int64_t, 2>(in_columns, tree_of(std::forward<I>(indices)))));
}

/// Column `j` of the result is column `indices[j]` of `source`.
template <detail::array_like E, detail::array_like I>
auto take_cols(E&& source, I&& indices) {
  return trans(take_rows(trans(std::forward<E>(source)), std::forward<I>(indices)));
}

/// Row `g` of the result, which has `groups` rows, is the sum of the rows of `values` whose label
/// is `g`. A vector's rows are its elements.
template <detail::array_like E, detail::array_like I>
auto sum_rows_by(E&& values, I&& labels, std::int64_t groups) {
  static_assert(detail::rank_of<E> == 1 || detail::rank_of<E> == 2,
                "atidlas: sum_rows_by takes a matrix or a vector");
  detail::require_indices<I>();
  using value = detail::type_for<detail::summed_in(detail::type_in<E>)>;
  constexpr detail::doubling doubled = detail::doubling_in<E>;
  const detail::node root{.code = detail::op::call,
                          .arity = 2,
                          .size = detail::grouped_shape(detail::shape_of(values),
                                                        detail::shape_of(labels).rows, groups),
                          .custom = &detail::row_grouping()};
  return detail::make_expression<value, detail::rank_of<E>, doubled>(
      detail::computing_in<value, doubled>(root), tree_of(std::forward<E>(values)),
      tree_of(std::forward<I>(labels)));
}

}  // namespace atidlas
