#pragma once

#include <atidlas/detail/operations.hpp>
#include <atidlas/expression.hpp>
#include <atidlas/structure.hpp>
#include <atidlas/views.hpp>
#include <utility>

// As in BLAS, a triangle is not tested for singularity: a zero on its diagonal gives Inf or NaN.

namespace atidlas {
namespace detail {

template <class A, class B>
constexpr int solution_rank() {
  static_assert(rank_of<B> > 1 || (rank_of<B> == 1 && rank_of<A> < 3),
                "atidlas: a right-hand side is a vector, a matrix or a batch, and for a batch of "
                "systems not a vector");
  return rank_of<B> <= 1 ? 1 : highest_rank<A, B>();
}

}  // namespace detail

/// The X for which `triangle * X` is `rhs`: a vector, a matrix or a batch. Assigned as it stands,
/// it is computed in the target, which may be `rhs`.
template <detail::array_like T, detail::array_like B>
  requires detail::structured_as<T, structure::triangular>
auto solve(T&& triangle, B&& rhs) {
  constexpr element_type type = detail::floating_in(detail::common_type<T, B>);
  constexpr int rank = detail::solution_rank<T, B>();
  return detail::contraction<detail::type_for<type>, rank>(
      {.code = detail::op::solve,
       .size =
           detail::solution_shape(detail::shape_of<rank>(triangle), detail::shape_of<rank>(rhs))},
      std::forward<T>(triangle), std::forward<B>(rhs));
}

/// The X for which `X * triangle` is `rhs`. A vector is taken as a row.
template <detail::array_like B, detail::array_like T>
auto solve_right(B&& rhs, T&& triangle) {
  if constexpr (detail::rank_of<B> < 2) {
    return solve(trans(std::forward<T>(triangle)), std::forward<B>(rhs));
  } else {
    detail::check_right_solve(detail::shape_of(rhs), detail::shape_of(triangle));
    return trans(solve(trans(std::forward<T>(triangle)), trans(std::forward<B>(rhs))));
  }
}

}  // namespace atidlas
