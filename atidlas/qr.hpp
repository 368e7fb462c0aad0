#pragma once

#include <algorithm>
#include <atidlas/detail/factoring.hpp>
#include <atidlas/detail/lines.hpp>
#include <atidlas/solve.hpp>
#include <atidlas/structure.hpp>
#include <utility>

namespace atidlas {

/// A = Q R, as `qr` finds it. A is m by n, and k is the lesser of those. With `Rank` 3 it is of
/// each matrix in a batch.
template <detail::factorable T, int Rank = 2>
class qr_factorization {
  using factor_type = detail::matrices<T, Rank>;

 public:
  template <detail::array_like E>
  explicit qr_factorization(E const& a) {
    const shape size = detail::closed_shape(detail::op::composite, detail::shape_of(a));
    const std::int64_t k = std::min(size.rows, size.cols);
    q_ = detail::zeros<factor_type>({size.rows, k, size.batches}, detail::context_in(a));
    r_ = detail::zeros<factor_type>({k, size.cols, size.batches}, detail::context_in(a));
    static detail::definition const& name = detail::define({.name = "qr"});
    const auto factors =
        detail::make_expression<T, Rank>({.code = detail::op::composite,
                                          .type = detail::type_of<T>,
                                          .arity = 1,
                                          .size = detail::shape_of(q_),
                                          .value = detail::scalar_bits(detail::attributes{}),
                                          .custom = &name},
                                         tree_of(a));
    const auto nodes = detail::flatten(tree_of(factors));
    if (q_.size() > 0) detail::evaluate_results({{&tree_of(q_), nodes}, {&tree_of(r_), nodes}});
  }

  /// It is m by k, and its columns are orthonormal.
  factor_type const& q() const { return q_; }
  /// It is k by n, with zeros below the diagonal.
  factor_type const& r() const { return r_; }

  /// The X for which A X is nearest to `rhs`. A has no more columns than rows, and they are
  /// independent: a zero on R's diagonal gives Inf or NaN.
  template <detail::array_like B>
  auto solve(B&& rhs) const {
    constexpr int rank = detail::solution_rank<factor_type, B>();
    detail::check_least_squares({q_.rows(), r_.cols(), detail::shape_of<rank>(q_).batches},
                                detail::shape_of<rank>(rhs));
    return atidlas::solve(upper(r_), adjoint(q_) * std::forward<B>(rhs));
  }

 private:
  factor_type q_;
  factor_type r_;
};

/// Householder's factorization of a matrix of any shape, or of a batch. It waits for nothing.
template <detail::array_like E>
auto qr(E const& a) {
  return qr_factorization<detail::factored<E>, detail::rank_of<E>>(a);
}

}  // namespace atidlas
