#pragma once

#include <atidlas/expression.hpp>
#include <atidlas/functions.hpp>
#include <atidlas/operators.hpp>
#include <atidlas/views.hpp>
#include <cstdint>
#include <type_traits>
#include <utility>

// Matrices and vectors that are computed where they are used, and never stored.

namespace atidlas {

namespace detail {

template <class T, int Rank>
auto constant_of(shape size, T value) {
  return make_expression<T, Rank>({.code = op::constant,
                                   .type = computed_in(type_of<T>),
                                   .size = size,
                                   .value = captured<T>(value)});
}

/// Element (i, j) is `i + j * col_step`.
template <int Rank>
auto index_of(shape size, std::int64_t col_step = 0) {
  return make_expression<std::int64_t, Rank>(
      {.code = op::index, .type = element_type::i64, .size = size, .value = scalar_bits(col_step)});
}

/// The vector 0, 1, 2, ... A template names one of its parameters here. Otherwise, what it does
/// with the vector would be compiled into every file, whether it is used or not.
template <class Parameter>
auto counting(std::int64_t size) {
  return index_of<1>(checked_shape(size, 1));
}

template <class E>
auto spread(node const& root, E&& v) {
  static_assert(rank_of<E> == 1, "atidlas: each_col, each_row, diag and outer take vectors");
  // Of a tensor too this is a matrix, so that an open extent stays open.
  return expression<value_of<E>, 2, branch<tree_type<E>>, doubling_in<E>>(
      root, tree_of(std::forward<E>(v)));
}

template <class E>
auto in_columns(E&& v) {
  return spread({.code = op::each_col, .size = {shape_of(v).rows, open_extent}},
                std::forward<E>(v));
}

}  // namespace detail

/// The matrix whose every column is `v`. It has as many columns as what it is combined with.
template <detail::array_like E>
auto each_col(E&& v) {
  static_assert(!detail::reduced_along<E, per_col_t>,
                "atidlas: a per_col result is a row, so it repeats with each_row; to use it as a "
                "column, assign it to a vector first");
  return detail::in_columns(std::forward<E>(v));
}

/// The matrix whose every row is `v`. It has as many rows as what it is combined with.
template <detail::array_like E>
auto each_row(E&& v) {
  static_assert(!detail::reduced_along<E, per_row_t>,
                "atidlas: a per_row result is a column, so it repeats with each_col; to use it as "
                "a row, assign it to a vector first");
  return trans(detail::in_columns(std::forward<E>(v)));
}

/// The matrix of `x[i] * y[j]`.
template <detail::array_like X, detail::array_like Y>
auto outer(X&& x, Y&& y) {
  return detail::in_columns(std::forward<X>(x)) % trans(detail::in_columns(std::forward<Y>(y)));
}

template <detail::element T>
auto constant(std::int64_t rows, std::int64_t cols, std::type_identity_t<T> value) {
  return detail::constant_of<T, 2>(detail::checked_shape(rows, cols), value);
}

template <detail::element T>
auto constant(std::int64_t size, std::type_identity_t<T> value) {
  return detail::constant_of<T, 1>(detail::checked_shape(size, 1), value);
}

/// The same of a device scalar.
template <detail::element T, detail::array_like S>
  requires(detail::rank_of<S> == 0)
auto constant(std::int64_t rows, std::int64_t cols, S const& value) {
  return cast<T>(where(constant<bool>(rows, cols, true), value, value));
}

template <detail::element T, detail::array_like S>
  requires(detail::rank_of<S> == 0)
auto constant(std::int64_t size, S const& value) {
  return cast<T>(where(constant<bool>(size, true), value, value));
}

/// The matrix whose element (i, j) is i, as `std::int64_t`.
inline auto row_index(std::int64_t rows, std::int64_t cols) {
  return detail::index_of<2>(detail::checked_shape(rows, cols));
}

/// The matrix whose element (i, j) is j, as `std::int64_t`.
inline auto col_index(std::int64_t rows, std::int64_t cols) {
  const shape size = detail::checked_shape(rows, cols);
  return trans(row_index(size.cols, size.rows));
}

/// The vector 0, 1, 2, ...
inline auto row_index(std::int64_t size) {
  return detail::index_of<1>(detail::checked_shape(size, 1));
}

/// The vector 0, 1, 2, ...
inline auto col_index(std::int64_t size) { return row_index(size); }

template <detail::element T>
auto identity(std::int64_t rows, std::int64_t cols) {
  return cast<T>(row_index(rows, cols) == col_index(rows, cols));
}

template <detail::element T>
auto identity(std::int64_t n) {
  return identity<T>(n, n);
}

/// The square matrix with `v` on the diagonal of the elements (i, i + k), and zeros elsewhere.
template <detail::array_like E>
auto diag(E&& v, std::int64_t k = 0) {
  const shape size = detail::diagonal_shape(detail::shape_of(v).rows, k);
  return detail::spread(
      {.code = detail::op::on_diagonal, .size = size, .value = detail::scalar_bits(k)},
      std::forward<E>(v));
}

}  // namespace atidlas
