#pragma once

#include <atidlas/detail/operations.hpp>
#include <atidlas/expression.hpp>
#include <atidlas/structure.hpp>
#include <atidlas/views.hpp>
#include <utility>

// As in BLAS, a triangle is not tested for singularity: a zero on its diagonal gives Inf or NaN.

namespace atidlas {

/// The X for which `triangle * X` is `rhs`: a vector, a matrix or a batch. Assigned as it stands,
/// it is computed in the target, which may be `rhs`.
template <detail::array_like T, detail::array_like B>
auto solve(T&& triangle, B&& rhs) {
  constexpr element_type type = detail::floating_in(detail::common_type<T, B>);
  constexpr int rank = detail::rank_of<B> <= 1 ? 1 : detail::highest_rank<T, B>();
  static_assert(detail::structured_as<T, structure::triangular>,
                "atidlas: solve takes a triangle, such as lower(A); for other matrices use "
                "cholesky(A).solve(B) or lu(A).solve(B)");
  static_assert(detail::rank_of<B> > 1 || (detail::rank_of<B> == 1 && detail::rank_of<T> < 3),
                "atidlas: a right-hand side is a vector, a matrix or a batch, and for a batch of "
                "triangles not a vector");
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
