#pragma once

#include <atidlas/bitwise.hpp>
#include <atidlas/expression.hpp>
#include <atidlas/math.hpp>
#include <utility>

// Elementwise functions that convert, choose, round and classify. All the others come with them.

namespace atidlas {
namespace detail {

template <class E>
auto classification(op code, E&& e) {
  return elementwise<type_for<arithmetic_in(type_in<E>)>, bool>(code, std::forward<E>(e));
}

}  // namespace detail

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

/// The larger of each pair. If one is NaN, the other.
template <class A, class B>
  requires detail::operands<A, B>
auto fmax(A&& a, B&& b) {
  detail::require_real<detail::common_type<A, B>>();
  return detail::arithmetic(detail::op::fmax, std::forward<A>(a), std::forward<B>(b));
}

/// The smaller of each pair. If one is NaN, the other.
template <class A, class B>
  requires detail::operands<A, B>
auto fmin(A&& a, B&& b) {
  detail::require_real<detail::common_type<A, B>>();
  return detail::arithmetic(detail::op::fmin, std::forward<A>(a), std::forward<B>(b));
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
  return detail::arithmetic(detail::op::conj, std::forward<E>(e));
}

template <detail::array_like E>
auto square(E&& e) {
  return detail::arithmetic(detail::op::square, std::forward<E>(e));
}

/// 1 / x. The result is floating.
template <detail::array_like E>
auto reciprocal(E&& e) {
  return detail::elementwise<detail::type_for<detail::floating_in(detail::type_in<E>)>>(
      detail::op::divide, 1, std::forward<E>(e));
}

/// -1, 0 or 1; NaN for NaN. Of a complex value other than 0 it is z / |z|.
template <detail::array_like E>
auto sign(E&& e) {
  return detail::arithmetic(detail::op::sign, std::forward<E>(e));
}

/// The magnitude of `a` with the sign of `b`. The result is floating.
template <class A, class B>
  requires detail::operands<A, B>
auto copysign(A&& a, B&& b) {
  return detail::real_floating(detail::op::copysign, std::forward<A>(a), std::forward<B>(b));
}

/// The float or double that is next to `a`, in the direction of `b`.
template <class A, class B>
  requires detail::operands<A, B>
auto nextafter(A&& a, B&& b) {
  return detail::real_floating(detail::op::nextafter, std::forward<A>(a), std::forward<B>(b));
}

/// 0 where `x` is negative, 1 where it is positive, and `at_zero` between.
template <class A, class B>
  requires detail::operands<A, B>
auto heaviside(A&& x, B&& at_zero) {
  return detail::real_floating(detail::op::heaviside, std::forward<A>(x), std::forward<B>(at_zero));
}

/// The quotient, rounded down. An integer gives 0 when `b` is 0.
template <class A, class B>
  requires detail::operands<A, B>
auto floor_divide(A&& a, B&& b) {
  detail::require_real<detail::common_type<A, B>>();
  return detail::arithmetic(detail::op::floor_divide, std::forward<A>(a), std::forward<B>(b));
}

/// What is left of `a` after `floor(a / b)` times `b`, so it has the sign of `b`. An integer gives
/// 0 when `b` is 0.
template <class A, class B>
  requires detail::operands<A, B>
auto mod(A&& a, B&& b) {
  detail::require_real<detail::common_type<A, B>>();
  return detail::arithmetic(detail::op::mod, std::forward<A>(a), std::forward<B>(b));
}

/// What is left of `a` after `trunc(a / b)` times `b`, so it has the sign of `a`.
template <class A, class B>
  requires detail::operands<A, B>
auto fmod(A&& a, B&& b) {
  detail::require_real<detail::common_type<A, B>>();
  return detail::arithmetic(detail::op::fmod, std::forward<A>(a), std::forward<B>(b));
}

// These round to whole numbers. The result is floating.

template <detail::array_like E>
auto floor(E&& e) {
  return detail::real_floating(detail::op::floor, std::forward<E>(e));
}

template <detail::array_like E>
auto ceil(E&& e) {
  return detail::real_floating(detail::op::ceil, std::forward<E>(e));
}

/// Towards zero.
template <detail::array_like E>
auto trunc(E&& e) {
  return detail::real_floating(detail::op::trunc, std::forward<E>(e));
}

/// To the nearest; a tie goes away from zero.
template <detail::array_like E>
auto round(E&& e) {
  return detail::real_floating(detail::op::round, std::forward<E>(e));
}

/// To the nearest; a tie goes to the even neighbour.
template <detail::array_like E>
auto rint(E&& e) {
  return detail::real_floating(detail::op::rint, std::forward<E>(e));
}

/// A mask. A complex value is NaN if either part is.
template <detail::array_like E>
auto isnan(E&& e) {
  return detail::classification(detail::op::isnan, std::forward<E>(e));
}

/// A mask. A complex value is infinite if either part is.
template <detail::array_like E>
auto isinf(E&& e) {
  return detail::classification(detail::op::isinf, std::forward<E>(e));
}

/// A mask of what is neither infinite nor NaN.
template <detail::array_like E>
auto isfinite(E&& e) {
  return detail::classification(detail::op::isfinite, std::forward<E>(e));
}

/// A mask of what is negative, as -0.0 is.
template <detail::array_like E>
auto signbit(E&& e) {
  detail::require_real<detail::type_in<E>>();
  return detail::classification(detail::op::signbit, std::forward<E>(e));
}

/// A mask of where just one of the two is not zero.
template <class A, class B>
  requires detail::operands<A, B>
auto logical_xor(A&& a, B&& b) {
  return detail::elementwise<bool>(detail::op::logical_xor, std::forward<A>(a), std::forward<B>(b));
}

}  // namespace atidlas
