#pragma once

#include <atidlas/expression.hpp>
#include <cstdint>
#include <utility>

// Elementwise functions. Those of real analysis take masks and integers as floating values.

namespace atidlas {

/// Converts each element. A floating value becomes the nearest integer towards zero; NaN gives 0.
template <detail::element T, detail::array_like E>
auto cast(E&& e) {
  detail::require_convertible<detail::type_in<E>, detail::type_of<T>>();
  constexpr auto never = detail::doubling::never;
  return detail::apply_in<T, T, never, never>(detail::op::cast, std::forward<E>(e));
}

/// `a` where `mask` is not zero, and `b` elsewhere.
template <detail::array_like Mask, detail::operand A, detail::operand B>
auto where(Mask&& mask, A&& a, B&& b) {
  using value = detail::type_for<detail::common_type<A, B>>;
  return detail::apply_in<value, value, detail::doubling_for<value, A, B>(),
                          detail::doubling_after<value, value, A, B>()>(
      detail::op::where, std::forward<Mask>(mask), std::forward<A>(a), std::forward<B>(b));
}

/// The larger of each pair, or NaN if either is.
template <class A, class B>
  requires detail::operands<A, B>
auto maximum(A&& a, B&& b) {
  detail::require_real<detail::common_type<A, B>>();
  return detail::arithmetic(detail::op::maximum, std::forward<A>(a), std::forward<B>(b));
}

/// The smaller of each pair, or NaN if either is.
template <class A, class B>
  requires detail::operands<A, B>
auto minimum(A&& a, B&& b) {
  detail::require_real<detail::common_type<A, B>>();
  return detail::arithmetic(detail::op::minimum, std::forward<A>(a), std::forward<B>(b));
}

/// Each element, brought into [low, high].
template <detail::array_like E, detail::operand Low, detail::operand High>
auto clamp(E&& e, Low&& low, High&& high) {
  return minimum(maximum(std::forward<E>(e), std::forward<Low>(low)), std::forward<High>(high));
}

template <detail::array_like E>
auto abs(E&& e) {
  return detail::real_valued(detail::op::abs, std::forward<E>(e));
}

template <detail::array_like E>
auto real(E&& e) {
  return detail::real_valued(detail::op::real, std::forward<E>(e));
}

template <detail::array_like E>
auto imag(E&& e) {
  return detail::real_valued(detail::op::imag, std::forward<E>(e));
}

template <detail::array_like E>
auto conj(E&& e) {
  using value = detail::type_for<detail::arithmetic_in(detail::type_in<E>)>;
  return detail::elementwise<value>(detail::op::conj, std::forward<E>(e));
}

/// What is left of `a` after `floor(a / b)` times `b`, so it has the sign of `b`. An integer gives
/// 0 when `b` is 0.
template <class A, class B>
  requires detail::operands<A, B>
auto mod(A&& a, B&& b) {
  detail::require_real<detail::common_type<A, B>>();
  return detail::arithmetic(detail::op::mod, std::forward<A>(a), std::forward<B>(b));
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
    return detail::make_expression<float, detail::highest_rank<A, B>(), doubled>(
        detail::computing_in<float, doubled>(root),
        detail::subtree<std::int64_t>(std::forward<A>(base)),
        detail::subtree<std::int64_t>(std::forward<B>(exponent)));
  }
}

template <detail::array_like E>
auto floor(E&& e) {
  return detail::real_floating(detail::op::floor, std::forward<E>(e));
}

template <detail::array_like E>
auto ceil(E&& e) {
  return detail::real_floating(detail::op::ceil, std::forward<E>(e));
}

template <detail::array_like E>
auto sqrt(E&& e) {
  return detail::floating(detail::op::sqrt, std::forward<E>(e));
}

template <detail::array_like E>
auto exp(E&& e) {
  return detail::floating(detail::op::exp, std::forward<E>(e));
}

template <detail::array_like E>
auto expm1(E&& e) {
  return detail::real_floating(detail::op::expm1, std::forward<E>(e));
}

template <detail::array_like E>
auto log(E&& e) {
  return detail::floating(detail::op::log, std::forward<E>(e));
}

template <detail::array_like E>
auto log1p(E&& e) {
  return detail::real_floating(detail::op::log1p, std::forward<E>(e));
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

template <detail::array_like E>
auto tanh(E&& e) {
  return detail::floating(detail::op::tanh, std::forward<E>(e));
}

template <detail::array_like E>
auto erf(E&& e) {
  return detail::real_floating(detail::op::erf, std::forward<E>(e));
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
