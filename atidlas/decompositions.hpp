#pragma once

#include <atidlas/eigh.hpp>
#include <atidlas/error.hpp>
#include <atidlas/factorizations.hpp>
#include <atidlas/qr.hpp>
#include <atidlas/svd.hpp>
#include <cmath>
#include <string_view>

// The factorizations as Armadillo calls them. A function that is given arrays for its results
// returns whether it succeeded. If it did not, they are left without elements.

namespace atidlas {
namespace detail {

template <class Compute, class... Results>
bool succeeds(Compute compute, Results&... results) {
  try {
    compute();
    return true;
  } catch (numerical_error const&) {
    (results.reset(), ...);
    return false;
  }
}

/// Orthonormal columns, and after them as many more as make a square matrix.
template <class T>
matrix<T> completed(matrix<T> const& columns) {
  matrix<T> square = columns;
  if (square.is_square()) return square;
  square.resize(columns.rows(), columns.rows());
  square = atidlas::qr(square).q();
  square.head_cols(columns.cols()) = columns;
  return square;
}

/// A matrix or a vector that a result can be put in.
template <class Array>
concept result_array = writable<Array> && requires(Array& a) { a.reset(); };

}  // namespace detail

/// The R for which `a` is Rᴴ R, from the upper triangle; or for "lower", the L of `cholesky`.
template <detail::array_like E>
auto chol(E const& a, std::string_view triangle = "upper") {
  using result = matrix<detail::factored<E>>;
  if (detail::choice_of(triangle, "upper", "lower") == 1) return result(cholesky(a).factor());
  return result(adjoint(cholesky(adjoint(a)).factor()));
}

template <class T, detail::array_like E>
bool chol(matrix<T>& factor, E const& a, std::string_view triangle = "upper") {
  return detail::succeeds([&] { factor = atidlas::chol(a, triangle); }, factor);
}

/// The inverse of a positive definite matrix. On the left of a product it solves.
template <detail::array_like E>
auto inv_sympd(E const& a) {
  return detail::inverse_by(cholesky(a));
}

template <class T, detail::array_like E>
bool inv_sympd(matrix<T>& inverse, E const& a) {
  return detail::succeeds([&] { inverse = atidlas::inv_sympd(a); }, inverse);
}

template <class T, detail::array_like E>
bool inv(matrix<T>& inverse, E const& a) {
  return detail::succeeds([&] { inverse = atidlas::inv(a); }, inverse);
}

template <detail::result_array X, detail::array_like A, detail::array_like B>
bool solve(X& solution, A const& a, B const& rhs) {
  return detail::succeeds([&] { solution = atidlas::solve(a, rhs); }, solution);
}

/// The logarithm of the determinant of a positive definite matrix, on the host.
template <detail::array_like E>
auto log_det_sympd(E const& a) {
  return cholesky(a).log_abs_determinant().get();
}

/// The determinant of a real matrix is `sign * exp(value)`.
template <std::floating_point Real, detail::array_like E>
bool log_det(Real& value, Real& sign, E const& a) {
  const auto [its_sign, logarithm] = slogdet(a);
  value = logarithm.get();
  sign = its_sign.get();
  return !std::isnan(value);
}

template <detail::array_like E>
auto eig_sym(E const& a) {
  return eigvalsh(a);
}

template <class Real, detail::array_like E>
bool eig_sym(vector<Real>& values, E const& a) {
  return detail::succeeds([&] { values = eigvalsh(a); }, values);
}

template <class Real, class T, detail::array_like E>
bool eig_sym(vector<Real>& values, matrix<T>& vectors, E const& a) {
  const auto compute = [&] {
    const auto factors = eigh(a);
    values = factors.values();
    vectors = factors.vectors();
  };
  return detail::succeeds(compute, values, vectors);
}

/// `u` and `v` have a column for each value.
template <class T, class Real, detail::array_like E>
bool svd_econ(matrix<T>& u, vector<Real>& values, matrix<T>& v, E const& a) {
  const auto compute = [&] {
    const auto factors = atidlas::svd(a);
    u = factors.u();
    values = factors.values();
    v = factors.v();
  };
  return detail::succeeds(compute, u, values, v);
}

/// `u` and `v` are square.
template <class T, class Real, detail::array_like E>
bool svd(matrix<T>& u, vector<Real>& values, matrix<T>& v, E const& a) {
  if (!atidlas::svd_econ(u, values, v, a)) return false;
  u = detail::completed(u);
  v = detail::completed(v);
  return true;
}

template <class Real, detail::array_like E>
bool svd(vector<Real>& values, E const& a) {
  return detail::succeeds([&] { values = svdvals(a); }, values);
}

/// `q` has no more columns than `a`. It cannot fail.
template <class T, detail::array_like E>
bool qr_econ(matrix<T>& q, matrix<T>& r, E const& a) {
  const auto factors = atidlas::qr(a);
  q = factors.q();
  r = factors.r();
  return true;
}

/// `q` is square, and `r` has the shape of `a`.
template <class T, detail::array_like E>
bool qr(matrix<T>& q, matrix<T>& r, E const& a) {
  atidlas::qr_econ(q, r, a);
  q = detail::completed(q);
  r.resize(q.rows(), r.cols());
  return true;
}

}  // namespace atidlas
