#pragma once

#include <atidlas/generators.hpp>
#include <atidlas/shapes.hpp>
#include <atidlas/structure.hpp>
#include <cstdint>

// Diagonals and triangles as Armadillo calls them. Diagonal k has the elements (i, i + k).

namespace atidlas {
namespace detail {

/// Element (i, j) is the number of its diagonal.
template <class E>
auto diagonal_numbers(E const& a) {
  static_assert(rank_of<E> == 2, "atidlas: only a matrix has diagonals");
  const shape size = closed_shape(op::view, shape_of(a));
  return each_row(counting<E>(size.cols)) - each_col(counting<E>(size.rows));
}

}  // namespace detail

/// A vector on diagonal `k`, or a matrix with zeros off it.
template <detail::array_like E>
auto diagmat(E const& e, std::int64_t k = 0) {
  if constexpr (detail::rank_of<E> == 1) {
    return diag(e, k);
  } else {
    return where(detail::diagonal_numbers(e) == k, e, 0);
  }
}

template <detail::array_like E>
auto diagvec(E const& a, std::int64_t k = 0) {
  static_assert(detail::rank_of<E> == 2, "atidlas: only a matrix has diagonals");
  return detail::windowed<1>(a, diagonal_of(detail::places_in(detail::shape_of(a)), k));
}

/// `upper` and `lower`, so `solve` knows them as triangles.
template <detail::array_like E>
decltype(auto) trimatu(E const& a) {
  return upper(a);
}

template <detail::array_like E>
decltype(auto) trimatl(E const& a) {
  return lower(a);
}

/// Zeros below diagonal `k`.
template <detail::array_like E>
auto trimatu(E const& a, std::int64_t k) {
  return where(detail::diagonal_numbers(a) >= k, a, 0);
}

/// Zeros above it.
template <detail::array_like E>
auto trimatl(E const& a, std::int64_t k) {
  return where(detail::diagonal_numbers(a) <= k, a, 0);
}

/// The upper triangle, and below it the conjugates.
template <detail::array_like E>
auto symmatu(E const& a) {
  detail::square_shape(detail::shape_of(a));
  return where(detail::diagonal_numbers(a) >= 0, a, adjoint(a));
}

template <detail::array_like E>
auto symmatl(E const& a) {
  detail::square_shape(detail::shape_of(a));
  return where(detail::diagonal_numbers(a) <= 0, a, adjoint(a));
}

}  // namespace atidlas
