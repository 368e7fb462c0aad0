#pragma once

#include <algorithm>
#include <atidlas/decompositions.hpp>
#include <atidlas/dimensions.hpp>
#include <atidlas/row_vector.hpp>
#include <concepts>
#include <cstdint>

// Each row of a matrix is an observation, and each column a variable. A vector is one variable. A
// `norm_type` is as for `var`.

namespace atidlas {
namespace detail {

/// Each variable less its mean, as a new array.
template <class E>
auto centred(E const& e) {
  require_vector_or_matrix<E>();
  using value = type_for<floating_in(type_in<E>)>;
  if constexpr (rank_of<E> == 1) {
    return vector<value>(deviations(e));
  } else {
    return matrix<value>(deviations(e, per_col));
  }
}

/// Throws `shape_error` unless both have as many rows.
void check_observations(shape a, shape b);

/// The sums of the products of each variable of `x` with each of `y`.
template <class X, class Y>
auto cross_products(X const& x, Y const& y) {
  check_observations(shape_of(x), shape_of(y));
  return adjoint(x) * y;
}

template <class X, class Y>
auto covariance(X const& x, Y const& y, std::int64_t norm_type) {
  const std::int64_t count = shape_of(x).rows;
  return cross_products(x, y) * (variance_factor(norm_type, count) / degrees_of_freedom(count));
}

/// Each variable less its mean, with a norm of 1.
template <class E>
auto standardized(E const& e) {
  auto x = centred(e);
  if constexpr (rank_of<E> == 1) {
    x /= atidlas::norm(x);
  } else {
    x /= each_row(atidlas::norm(x, per_col));
  }
  return x;
}

}  // namespace detail

/// Element (i, j) is the covariance of variable i of `x` with variable j of `y`. That of two
/// vectors is a scalar. The data are centred at once.
template <detail::array_like X, detail::array_like Y>
auto cov(X const& x, Y const& y, std::int64_t norm_type = 0) {
  return detail::covariance(detail::centred(x), detail::centred(y), norm_type);
}

template <detail::array_like X>
auto cov(X const& x, std::int64_t norm_type = 0) {
  const auto deviations = detail::centred(x);
  return detail::covariance(deviations, deviations, norm_type);
}

/// The same for Pearson's correlation, which is NaN for a variable that is constant.
template <detail::array_like X, detail::array_like Y>
auto cor(X const& x, Y const& y) {
  return detail::cross_products(detail::standardized(x), detail::standardized(y));
}

template <detail::array_like X>
auto cor(X const& x) {
  const auto units = detail::standardized(x);
  return detail::cross_products(units, units);
}

/// Principal components, from the most variance down. `coeff` gets a column for each, `score` the
/// centred data in their terms, and `latent` their variances. Returns whether the data were finite.
template <class T, class Real, detail::array_like X>
bool princomp(matrix<T>& coeff, matrix<T>& score, vector<Real>& latent, X const& x) {
  static_assert(detail::rank_of<X> == 2, "atidlas: princomp takes a matrix");
  const auto compute = [&] {
    const matrix<T> deviations = detail::centred(x);
    const auto factors = atidlas::svd(deviations);
    // The mean takes one degree of freedom, so the rest are zero but for rounding.
    const std::int64_t kept = std::clamp<std::int64_t>(deviations.rows() - 1, 0, deviations.cols());
    coeff = detail::completed(factors.v());
    score = deviations * coeff;
    score.tail_cols(score.cols() - kept) = 0;
    latent = square(factors.values().head(kept)) / detail::degrees_of_freedom(deviations.rows());
    latent.resize(deviations.cols());
  };
  return detail::succeeds(compute, coeff, score, latent);
}

template <class T, detail::array_like X>
bool princomp(matrix<T>& coeff, matrix<T>& score, X const& x) {
  detail::spectrum<T, 2> latent;
  return atidlas::princomp(coeff, score, latent, x);
}

}  // namespace atidlas
