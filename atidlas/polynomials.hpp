#pragma once

#include <atidlas/covariance.hpp>
#include <atidlas/error.hpp>
#include <atidlas/math.hpp>
#include <atidlas/qr.hpp>
#include <atidlas/shapes.hpp>
#include <cstdint>
#include <string>

// Coefficients go from the highest power down.

namespace atidlas {
namespace detail {

/// Row i has the powers of `x[i]`.
template <class T, class X>
auto vandermonde(X const& x, std::int64_t terms) {
  return pow(each_col(cast<T>(vectorise(x))), each_row(cast<T>(terms - 1 - counting<T>(terms))));
}

}  // namespace detail

/// The polynomial of that degree which is nearest to the points, by least squares.
template <detail::array_like X, detail::array_like Y>
auto polyfit(X const& x, Y const& y, std::int64_t degree) {
  using value = detail::type_for<detail::floating_in(detail::common_type<X, Y>)>;
  detail::check_observations({x.size(), 1}, {y.size(), 1});
  if (degree < 0 || degree >= x.size()) {
    throw shape_error("cannot fit a polynomial of degree " + std::to_string(degree) + " to " +
                      std::to_string(x.size()) + " points");
  }
  return vector<value>(qr(detail::vandermonde<value>(x, degree + 1)).solve(vectorise(y)));
}

/// Its value at each element of `x`.
template <detail::array_like P, detail::array_like X>
auto polyval(P const& coefficients, X const& x) {
  using value = detail::type_for<detail::floating_in(detail::common_type<P, X>)>;
  const auto values = detail::vandermonde<value>(x, coefficients.size()) * vectorise(coefficients);
  return detail::lying_as(x, detail::reshaped<detail::rank_of<X>>(values, detail::shape_of(x)));
}

}  // namespace atidlas
