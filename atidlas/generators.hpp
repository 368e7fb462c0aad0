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
auto generator(op code, std::int64_t rows, std::int64_t cols, T value = {}) {
  return make_expression<T, Rank>({.code = code,
                                   .type = type_of<T>,
                                   .size = checked_shape(rows, cols),
                                   .value = scalar_bits(value)});
}

template <class E>
auto spread(node const& root, E&& v) {
  static_assert(rank_of<E> == 1, "atidlas: each_col, each_row, diag and outer take vectors");
  return make_expression<value_of<E>, 2>(root, tree_of(std::forward<E>(v)));
}

}  // namespace detail

/// The matrix whose every column is `v`. It has as many columns as what it is combined with.
template <detail::array_like E>
auto each_col(E&& v) {
  const shape size{detail::shape_of(v).rows, detail::open_extent};
  return detail::spread({.code = detail::op::each_col, .size = size}, std::forward<E>(v));
}

/// The matrix whose every row is `v`. It has as many rows as what it is combined with.
template <detail::array_like E>
auto each_row(E&& v) {
  return trans(each_col(std::forward<E>(v)));
}

/// The matrix of `x[i] * y[j]`.
template <detail::array_like X, detail::array_like Y>
auto outer(X&& x, Y&& y) {
  return each_col(std::forward<X>(x)) % each_row(std::forward<Y>(y));
}

template <detail::expression_value T>
auto constant(std::int64_t rows, std::int64_t cols, std::type_identity_t<T> value) {
  return detail::generator<T, 2>(detail::op::constant, rows, cols, value);
}

template <detail::expression_value T>
auto constant(std::int64_t size, std::type_identity_t<T> value) {
  return detail::generator<T, 1>(detail::op::constant, size, 1, value);
}

/// The matrix whose element (i, j) is i, as `std::int64_t`.
inline auto row_index(std::int64_t rows, std::int64_t cols) {
  return detail::generator<std::int64_t, 2>(detail::op::row_index, rows, cols);
}

/// The matrix whose element (i, j) is j, as `std::int64_t`.
inline auto col_index(std::int64_t rows, std::int64_t cols) {
  const shape size = detail::checked_shape(rows, cols);
  return trans(row_index(size.cols, size.rows));
}

/// The vector 0, 1, 2, ...
inline auto row_index(std::int64_t size) {
  return detail::generator<std::int64_t, 1>(detail::op::row_index, size, 1);
}

/// The vector 0, 1, 2, ...
inline auto col_index(std::int64_t size) { return row_index(size); }

template <detail::expression_value T>
auto identity(std::int64_t n) {
  return cast<T>(row_index(n, n) == col_index(n, n));
}

/// The square matrix with `v` on the diagonal of the elements (i, i + k), and zeros elsewhere.
template <detail::array_like E>
auto diag(E&& v, std::int64_t k = 0) {
  const shape size = detail::diagonal_shape(detail::shape_of(v).rows, k);
  const detail::node root{
      .code = detail::op::on_diagonal, .size = size, .value = detail::scalar_bits(k)};
  // Arrays in `v` read as 0 off the diagonal, but a function of them, such as exp, need not.
  return where(col_index(size.rows, size.cols) - row_index(size.rows, size.cols) == k,
               detail::spread(root, std::forward<E>(v)), detail::value_of<E>{});
}

}  // namespace atidlas
