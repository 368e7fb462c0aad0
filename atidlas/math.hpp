#pragma once

#include <atidlas/expression.hpp>
#include <cstdint>
#include <numbers>
#include <utility>

// Powers, logarithms, and trigonometric and special functions, element by element. They take masks
// and integers as floating values.

namespace atidlas {

template <detail::array_like E>
auto sqrt(E&& e) {
  return detail::floating(detail::op::sqrt, std::forward<E>(e));
}

template <detail::array_like E>
auto cbrt(E&& e) {
  return detail::real_floating(detail::op::cbrt, std::forward<E>(e));
}

/// sqrt(a^2 + b^2), without overflow on the way.
template <class A, class B>
  requires detail::operands<A, B>
auto hypot(A&& a, B&& b) {
  return detail::real_floating(detail::op::hypot, std::forward<A>(a), std::forward<B>(b));
}

/// The result is floating. A power of integers is exact, if what receives it has the digits.
template <class A, class B>
  requires detail::operands<A, B>
auto pow(A&& base, B&& exponent) {
  if constexpr (detail::is_floating(detail::common_type<A, B>)) {
    return detail::elementwise<detail::type_for<detail::floating_in(detail::common_type<A, B>)>>(
        detail::op::pow, std::forward<A>(base), std::forward<B>(exponent));
  } else {
    constexpr auto doubled = detail::doubling::if_possible;
    const detail::node root{.code = detail::op::pow,
                            .size = detail::combined_shape(detail::op::pow, base, exponent)};
    constexpr int rank = detail::highest_rank<A, B>();
    return detail::make_expression<float, rank, doubled>(
        detail::computing_in<float, doubled>(root),
        detail::subtree<std::int64_t, detail::doubling::never, rank>(std::forward<A>(base)),
        detail::subtree<std::int64_t, detail::doubling::never, rank>(std::forward<B>(exponent)));
  }
}

template <detail::array_like E>
auto exp(E&& e) {
  return detail::floating(detail::op::exp, std::forward<E>(e));
}

template <detail::array_like E>
auto exp2(E&& e) {
  return detail::real_floating(detail::op::exp2, std::forward<E>(e));
}

template <detail::array_like E>
auto expm1(E&& e) {
  return detail::floating(detail::op::expm1, std::forward<E>(e));
}

template <detail::array_like E>
auto log(E&& e) {
  return detail::floating(detail::op::log, std::forward<E>(e));
}

template <detail::array_like E>
auto log2(E&& e) {
  return detail::floating(detail::op::log2, std::forward<E>(e));
}

template <detail::array_like E>
auto log10(E&& e) {
  return detail::floating(detail::op::log10, std::forward<E>(e));
}

template <detail::array_like E>
auto log1p(E&& e) {
  return detail::floating(detail::op::log1p, std::forward<E>(e));
}

/// log(exp(a) + exp(b)), without overflow on the way.
template <class A, class B>
  requires detail::operands<A, B>
auto logaddexp(A&& a, B&& b) {
  return detail::real_floating(detail::op::logaddexp, std::forward<A>(a), std::forward<B>(b));
}

template <detail::array_like E>
auto sin(E&& e) {
  return detail::floating(detail::op::sin, std::forward<E>(e));
}

template <detail::array_like E>
auto cos(E&& e) {
  return detail::floating(detail::op::cos, std::forward<E>(e));
}

template <detail::array_like E>
auto tan(E&& e) {
  return detail::floating(detail::op::tan, std::forward<E>(e));
}

/// sin(pi x) / (pi x), and 1 at 0.
template <detail::array_like E>
auto sinc(E&& e) {
  return detail::floating(detail::op::sinc, std::forward<E>(e));
}

template <detail::array_like E>
auto asin(E&& e) {
  return detail::floating(detail::op::asin, std::forward<E>(e));
}

template <detail::array_like E>
auto acos(E&& e) {
  return detail::floating(detail::op::acos, std::forward<E>(e));
}

template <detail::array_like E>
auto atan(E&& e) {
  return detail::floating(detail::op::atan, std::forward<E>(e));
}

/// The angle of the point (x, y), from -pi to pi.
template <class A, class B>
  requires detail::operands<A, B>
auto atan2(A&& y, B&& x) {
  return detail::real_floating(detail::op::atan2, std::forward<A>(y), std::forward<B>(x));
}

/// The angle of a complex number from the positive real axis, from -pi to pi.
template <detail::array_like E>
auto arg(E&& e) {
  constexpr element_type type = detail::floating_in(detail::type_in<E>);
  return detail::elementwise<detail::type_for<type>, detail::type_for<detail::real_part(type)>>(
      detail::op::angle, std::forward<E>(e));
}

template <detail::array_like E>
auto deg2rad(E&& e) {
  return detail::arithmetic(detail::op::multiply, std::forward<E>(e), std::numbers::pi / 180);
}

template <detail::array_like E>
auto rad2deg(E&& e) {
  return detail::arithmetic(detail::op::multiply, std::forward<E>(e), 180 / std::numbers::pi);
}

template <detail::array_like E>
auto sinh(E&& e) {
  return detail::floating(detail::op::sinh, std::forward<E>(e));
}

template <detail::array_like E>
auto cosh(E&& e) {
  return detail::floating(detail::op::cosh, std::forward<E>(e));
}

template <detail::array_like E>
auto tanh(E&& e) {
  return detail::floating(detail::op::tanh, std::forward<E>(e));
}

template <detail::array_like E>
auto asinh(E&& e) {
  return detail::floating(detail::op::asinh, std::forward<E>(e));
}

template <detail::array_like E>
auto acosh(E&& e) {
  return detail::floating(detail::op::acosh, std::forward<E>(e));
}

template <detail::array_like E>
auto atanh(E&& e) {
  return detail::floating(detail::op::atanh, std::forward<E>(e));
}

template <detail::array_like E>
auto erf(E&& e) {
  return detail::real_floating(detail::op::erf, std::forward<E>(e));
}

/// 1 - erf(x), with all its digits where that is small.
template <detail::array_like E>
auto erfc(E&& e) {
  return detail::real_floating(detail::op::erfc, std::forward<E>(e));
}

/// The logarithm of the magnitude of the gamma function.
template <detail::array_like E>
auto lgamma(E&& e) {
  return detail::real_floating(detail::op::lgamma, std::forward<E>(e));
}

/// 1 / (1 + exp(-x)).
template <detail::array_like E>
auto sigmoid(E&& e) {
  return detail::real_floating(detail::op::sigmoid, std::forward<E>(e));
}

/// x times the standard normal distribution function of x, by `erf` and not by its approximation.
template <detail::array_like E>
auto gelu(E&& e) {
  return detail::real_floating(detail::op::gelu, std::forward<E>(e));
}

}  // namespace atidlas
