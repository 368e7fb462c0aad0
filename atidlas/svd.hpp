#pragma once

#include <algorithm>
#include <atidlas/detail/spectra.hpp>
#include <atidlas/functions.hpp>
#include <atidlas/math.hpp>
#include <atidlas/operators.hpp>
#include <atidlas/structure.hpp>
#include <limits>
#include <optional>
#include <utility>

// All of these wait once, to learn whether a matrix had an element that is not finite. Singular
// values up to `tolerance` times the largest count as zero. It is by default epsilon times the
// longer side, or times 1000 if that is less.

namespace atidlas {

/// A = U diag(values) Vᴴ, as `svd` finds it. A is m by n, and k is the lesser of those. With `Rank`
/// 3 it is of each matrix in a batch.
template <detail::factorable T, int Rank = 2>
class svd_factorization {
  using vectors_type = detail::matrices<T, Rank>;

 public:
  template <detail::array_like E>
  explicit svd_factorization(E const& a)
      : size_(detail::closed_shape(detail::op::composite, detail::shape_of(a))),
        u_(new_vectors(size_.rows, detail::context_in(a))),
        v_(new_vectors(size_.cols, detail::context_in(a))),
        values_(detail::decomposed<T>("svd", a, u_, v_)) {}

  /// It is m by k, and its columns are orthonormal.
  vectors_type const& u() const { return u_; }
  /// There are k, and they descend. For a batch they are a matrix with a column for each.
  detail::spectrum<T, Rank> const& values() const { return values_; }
  /// It is n by k, and its columns are orthonormal.
  vectors_type const& v() const { return v_; }

  /// The shortest X for which A X is nearest to `rhs`.
  template <detail::array_like B>
  auto solve(B&& rhs, std::optional<double> tolerance = {}) const {
    constexpr int rank = detail::solution_rank<vectors_type, B>();
    detail::check_system({size_.rows, size_.cols, detail::shape_of<rank>(u_).batches},
                         detail::shape_of<rank>(rhs));
    // In units of the largest value, nothing overflows unless X does.
    const auto unit = where(detail::leading(values_) > 0, detail::leading(values_), 1);
    return divided_v(detail::as_rows(values_) / unit, tolerance) *
           (adjoint(u_) * (std::forward<B>(rhs) / unit));
  }

  auto pseudo_inverse(std::optional<double> tolerance = {}) const {
    return divided_v(detail::as_rows(values_), tolerance) * adjoint(u_);
  }

 private:
  vectors_type new_vectors(std::int64_t rows, context const& where) const {
    return detail::zeros<vectors_type>({rows, std::min(size_.rows, size_.cols), size_.batches},
                                       where);
  }

  template <class Row>
  vectors_type divided_v(Row const& divisors, std::optional<double> tolerance) const {
    return where(detail::significant(values_, size_, tolerance), v_ / divisors, 0);
  }

  shape size_;
  vectors_type u_;
  vectors_type v_;
  detail::spectrum<T, Rank> values_;
};

/// The singular value decomposition of a matrix of any shape, or of a batch.
template <detail::array_like E>
auto svd(E const& a) {
  return svd_factorization<detail::factored<E>, detail::rank_of<E>>(a);
}

/// The singular values alone, which takes less time.
template <detail::array_like E>
auto svdvals(E const& a) {
  return detail::decomposed<detail::factored<E>>("svd", a);
}

/// The shortest X for which `a * X` is nearest to `rhs`, whatever the shape and the rank of `a`.
template <detail::array_like A, detail::array_like B>
auto lstsq(A const& a, B&& rhs, std::optional<double> tolerance = {}) {
  constexpr int rank = detail::solution_rank<A, B>();
  using value = detail::type_for<detail::floating_in(detail::common_type<A, B>)>;
  detail::check_system(detail::shape_of<rank>(a), detail::shape_of<rank>(rhs));
  return svd(cast<value>(a)).solve(std::forward<B>(rhs), tolerance);
}

/// The pseudo-inverse.
template <detail::array_like E>
auto pinv(E const& a, std::optional<double> tolerance = {}) {
  return svd(a).pseudo_inverse(tolerance);
}

/// How many singular values do not count as zero.
template <detail::array_like E>
auto rank(E const& a, std::optional<double> tolerance = {}) {
  return sum(detail::significant(svdvals(a), detail::shape_of(a), tolerance), per_matrix);
}

/// The largest singular value over the least: Inf for a singular matrix.
template <detail::array_like E>
auto cond(E const& a) {
  detail::check_has_condition(detail::shape_of(a));
  const auto values = detail::as_rows(svdvals(a));
  using real = detail::value_of<decltype(values)>;
  return where(min(values, per_matrix) > 0, max(values, per_matrix) / min(values, per_matrix),
               std::numeric_limits<real>::infinity());
}

}  // namespace atidlas
