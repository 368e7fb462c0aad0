#pragma once

#include <atidlas/detail/spectra.hpp>
#include <atidlas/factorizations.hpp>
#include <atidlas/solve.hpp>
#include <atidlas/structure.hpp>
#include <utility>

// All of these read only the lower triangles of their arguments, and wait to learn whether a
// matrix had an element that is not finite.

namespace atidlas {
namespace detail {

/// The Cholesky factor L of `b`, in the type that it has in common with `a`.
template <class A, class B>
auto metric_of(A const& a, B const& b) {
  using value = type_for<floating_in(common_type<A, B>)>;
  constexpr int rank = highest_rank<A, B>();
  check_metric(factorable_shape("eigh", shape_of<rank>(a)), shape_of<rank>(b));
  return cholesky(cast<value>(b));
}

/// L⁻¹ A L⁻ᴴ, whose values are those of A x = λ L Lᴴ x.
template <class A, class L>
auto in_standard_form(A const& a, L const& l) {
  return solve(lower(l), adjoint(solve(lower(l), hermitian(lower(a)))));
}

}  // namespace detail

/// A V = V diag(values), or A V = B V diag(values), as `eigh` finds it. With `Rank` 3 it is of each
/// matrix in a batch.
template <detail::factorable T, int Rank = 2>
class eigh_factorization {
  using vectors_type = detail::matrices<T, Rank>;

 public:
  template <detail::array_like E>
  explicit eigh_factorization(E const& a)
      : vectors_(detail::zeros<vectors_type>(detail::factorable_shape("eigh", detail::shape_of(a)),
                                             detail::context_in(a))),
        values_(detail::decomposed<T>("eigh", a, vectors_)) {}

  /// B is given by its factorization.
  template <detail::array_like E, int MetricRank>
  eigh_factorization(E const& a, cholesky_factorization<T, MetricRank> const& b)
      : eigh_factorization(detail::in_standard_form(a, b.factor())) {
    vectors_ = solve(adjoint(lower(b.factor())), vectors_);
  }

  /// They are real, and ascend. For a batch they are a matrix with a column for each.
  detail::spectrum<T, Rank> const& values() const { return values_; }
  /// A column for each value. VᴴV, or VᴴBV, is the identity.
  vectors_type const& vectors() const { return vectors_; }

 private:
  vectors_type vectors_;
  detail::spectrum<T, Rank> values_;
};

/// The eigenvalues and eigenvectors of a symmetric or Hermitian matrix, or of a batch.
template <detail::array_like E>
auto eigh(E const& a) {
  return eigh_factorization<detail::factored<E>, detail::rank_of<E>>(a);
}

/// Those of A x = λ B x, where B is positive definite.
template <detail::array_like A, detail::array_like B>
auto eigh(A const& a, B const& b) {
  using value = detail::type_for<detail::floating_in(detail::common_type<A, B>)>;
  return eigh_factorization<value, detail::highest_rank<A, B>()>(a, detail::metric_of(a, b));
}

/// The eigenvalues alone, which takes less time.
template <detail::array_like E>
auto eigvalsh(E const& a) {
  detail::factorable_shape("eigh", detail::shape_of(a));
  return detail::decomposed<detail::factored<E>>("eigh", a);
}

template <detail::array_like A, detail::array_like B>
auto eigvalsh(A const& a, B const& b) {
  return eigvalsh(detail::in_standard_form(a, detail::metric_of(a, b).factor()));
}

}  // namespace atidlas
