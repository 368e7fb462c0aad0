#pragma once

#include <atidlas/expression.hpp>
#include <utility>

// Elementwise functions of the bits of integers.

namespace atidlas {
namespace detail {

/// Fails to compile unless `Type` is an integer's.
template <element_type Type>
constexpr void require_integer() {
  static_assert(is_integer(Type),
                "atidlas: this operation needs integers; masks have !, &&, || and logical_xor");
}

template <class A, class B>
auto bitwise(op code, A&& a, B&& b) {
  require_integer<common_type<A, B>>();
  return arithmetic(code, std::forward<A>(a), std::forward<B>(b));
}

}  // namespace detail

template <detail::array_like E>
auto bitwise_invert(E&& e) {
  detail::require_integer<detail::type_in<E>>();
  return detail::arithmetic(detail::op::bitwise_invert, std::forward<E>(e));
}

template <class A, class B>
  requires detail::operands<A, B>
auto bitwise_and(A&& a, B&& b) {
  return detail::bitwise(detail::op::bitwise_and, std::forward<A>(a), std::forward<B>(b));
}

template <class A, class B>
  requires detail::operands<A, B>
auto bitwise_or(A&& a, B&& b) {
  return detail::bitwise(detail::op::bitwise_or, std::forward<A>(a), std::forward<B>(b));
}

template <class A, class B>
  requires detail::operands<A, B>
auto bitwise_xor(A&& a, B&& b) {
  return detail::bitwise(detail::op::bitwise_xor, std::forward<A>(a), std::forward<B>(b));
}

/// A count that is negative, or at least the number of bits, shifts every bit out.
template <class A, class B>
  requires detail::operands<A, B>
auto left_shift(A&& a, B&& count) {
  return detail::bitwise(detail::op::left_shift, std::forward<A>(a), std::forward<B>(count));
}

/// The same to the right. The sign stays.
template <class A, class B>
  requires detail::operands<A, B>
auto right_shift(A&& a, B&& count) {
  return detail::bitwise(detail::op::right_shift, std::forward<A>(a), std::forward<B>(count));
}

/// The greatest common divisor of the magnitudes.
template <class A, class B>
  requires detail::operands<A, B>
auto gcd(A&& a, B&& b) {
  return detail::bitwise(detail::op::gcd, std::forward<A>(a), std::forward<B>(b));
}

}  // namespace atidlas
