#pragma once

#include <atidlas/composed_reductions.hpp>
#include <atidlas/reductions.hpp>
#include <atidlas/shapes.hpp>
#include <atidlas/sorting.hpp>
#include <cmath>
#include <concepts>
#include <cstdint>

// Reductions that take Armadillo's `dim`: 0 gives a row, with a result for each column, and 1 gives
// a column.

namespace atidlas {
namespace detail {

/// The lines along `dim`, as rows.
template <class E>
auto lines_as_rows(E const& e, std::int64_t dim) {
  static_assert(rank_of<E> == 2,
                "atidlas: a dimension is for a matrix; reduce a vector with no more arguments, a "
                "tensor over axes{...}, and bound elements with maximum(x, 0) or minimum(x, 0)");
  const view places = places_in(shape_of(e));
  return windowed<2>(e, is_along_rows(dim) ? places : transposed(places));
}

template <class E>
auto results_along(std::int64_t dim, E const& results) {
  return lying<orientation::either>(results, dim == 0);
}

/// What turns a variance of `count` values that is divided by `count - 1` into that of `norm_type`:
/// 0 for the same, and 1 for one that is divided by `count`. Any other is an `error`.
double variance_factor(std::int64_t norm_type, std::int64_t count);

}  // namespace detail

template <detail::array_like E>
auto sum(E const& e, std::integral auto dim) {
  return detail::results_along(dim, atidlas::sum(detail::lines_as_rows(e, dim), per_row));
}

template <detail::array_like E>
auto mean(E const& e, std::integral auto dim) {
  return detail::results_along(dim, atidlas::mean(detail::lines_as_rows(e, dim), per_row));
}

template <detail::array_like E>
auto prod(E const& e, std::integral auto dim) {
  return detail::results_along(dim, atidlas::prod(detail::lines_as_rows(e, dim), per_row));
}

template <detail::array_like E>
auto median(E const& e, std::integral auto dim) {
  return detail::results_along(dim, atidlas::median(detail::lines_as_rows(e, dim), per_row));
}

template <detail::array_like E>
  requires(detail::rank_of<E> > 0)
auto max(E const& e, std::integral auto dim) {
  return detail::results_along(dim, atidlas::max(detail::lines_as_rows(e, dim), per_row));
}

template <detail::array_like E>
  requires(detail::rank_of<E> > 0)
auto min(E const& e, std::integral auto dim) {
  return detail::results_along(dim, atidlas::min(detail::lines_as_rows(e, dim), per_row));
}

/// Of a vector, this and the next two are numbers on the host.
template <detail::array_like E>
auto index_max(E const& e, std::int64_t dim = 0) {
  if constexpr (detail::rank_of<E> == 1) {
    return argmax(e).get();
  } else {
    return detail::results_along(dim, argmax(detail::lines_as_rows(e, dim), per_row));
  }
}

template <detail::array_like E>
auto index_min(E const& e, std::int64_t dim = 0) {
  if constexpr (detail::rank_of<E> == 1) {
    return argmin(e).get();
  } else {
    return detail::results_along(dim, argmin(detail::lines_as_rows(e, dim), per_row));
  }
}

template <detail::array_like E>
auto any(E const& e, std::int64_t dim = 0) {
  if constexpr (detail::rank_of<E> == 1) {
    return any_of(e).get();
  } else {
    return detail::results_along(dim, any_of(detail::lines_as_rows(e, dim), per_row));
  }
}

/// A `norm_type` of 0 divides by n - 1, and 1 by n.
template <detail::array_like E>
auto var(E const& e, std::integral auto norm_type, std::int64_t dim = 0) {
  if constexpr (detail::rank_of<E> == 1) {
    return atidlas::var(e) * detail::variance_factor(norm_type, e.size());
  } else {
    const auto lines = detail::lines_as_rows(e, dim);
    return detail::results_along(
        dim, atidlas::var(lines, per_row) * detail::variance_factor(norm_type, lines.cols()));
  }
}

template <detail::array_like E>
auto stddev(E const& e, std::integral auto norm_type, std::int64_t dim = 0) {
  if constexpr (detail::rank_of<E> == 1) {
    return atidlas::stddev(e) * std::sqrt(detail::variance_factor(norm_type, e.size()));
  } else {
    const auto lines = detail::lines_as_rows(e, dim);
    const double factor = std::sqrt(detail::variance_factor(norm_type, lines.cols()));
    return detail::results_along(dim, atidlas::stddev(lines, per_row) * factor);
  }
}

namespace detail {

/// Two operands of `max` or `min`, of which the second is no dimension.
template <class A, class B>
concept compared = operands<A, B> && !(rank_of<A> > 0 && std::integral<B>);

template <class A, class B>
constexpr void require_no_bound() {
  static_assert(highest_rank<A, B>() == 0 || (array_like<A> && array_like<B>),
                "atidlas: in max(A, 0) the number is a dimension; to bound elements, use "
                "maximum(A, 0) or minimum(A, 0)");
}

}  // namespace detail

/// `maximum` and `minimum`, of two arrays or two scalars.
template <class A, class B>
  requires detail::compared<A, B>
auto max(A const& a, B const& b) {
  detail::require_no_bound<A, B>();
  return maximum(a, b);
}

template <class A, class B>
  requires detail::compared<A, B>
auto min(A const& a, B const& b) {
  detail::require_no_bound<A, B>();
  return minimum(a, b);
}

}  // namespace atidlas
