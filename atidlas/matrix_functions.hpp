#pragma once

#include <algorithm>
#include <atidlas/error.hpp>
#include <atidlas/factorizations.hpp>
#include <atidlas/matrix.hpp>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <utility>

// Functions of a square matrix as a whole. Each makes a new matrix at once.

namespace atidlas {
namespace detail {

/// Throws `shape_error` unless the operand of `function` is square.
void check_square(char const* function, shape size);

template <class E>
auto square_copy(char const* function, E const& a) {
  static_assert(rank_of<E> == 2, "atidlas: powmat and expmat take a matrix");
  check_square(function, shape_of(a));
  return matrix<factored<E>>(a);
}

}  // namespace detail

/// `a` multiplied by itself, by repeated squaring. A negative power is that of the inverse.
template <detail::array_like E>
auto powmat(E const& a, std::integral auto power) {
  using value = detail::factored<E>;
  matrix<value> factor = detail::square_copy("powmat", a);
  if (power == 0) return matrix<value>(identity<value>(factor.rows()), factor.context());
  if (std::cmp_less(power, 0)) factor = inv(factor);
  auto left = static_cast<std::uint64_t>(power);
  if (std::cmp_less(power, 0)) left = -left;
  for (; left % 2 == 0; left /= 2) factor = factor * factor;
  matrix<value> result = factor;
  while ((left /= 2) > 0) {
    factor = factor * factor;
    if (left % 2 == 1) result = result * factor;
  }
  return result;
}

/// The exponential, by scaling and squaring. It waits to learn the norm, and throws
/// `numerical_error` if that is not finite.
template <detail::array_like E>
auto expmat(E const& a) {
  using value = detail::factored<E>;
  matrix<value> x = detail::square_copy("expmat", a);
  if (x.is_empty()) return x;
  const double size = atidlas::max(atidlas::sum(abs(x), per_row)).get();
  if (!std::isfinite(size)) throw numerical_error("expmat: the matrix holds NaN or Inf");
  // Up to a norm of 1/2, the Padé approximant of degree 6 is exact to the precision of a double.
  const int squarings = size > 0 ? std::max(0, std::ilogb(size) + 2) : 0;
  x *= std::ldexp(1.0, -squarings);
  const auto one = identity<value>(x.rows());
  const matrix<value> x2 = x * x;
  const matrix<value> x4 = x2 * x2;
  const matrix<value> even = one + 5 / 44.0 * x2 + x4 / 792 + (x4 * x2) / 665280;
  const matrix<value> odd = x * (one / 2 + x2 / 66 + x4 / 15840);
  matrix<value> result = solve(even - odd, even + odd);
  for (int step = 0; step < squarings; ++step) result = result * result;
  return result;
}

}  // namespace atidlas
