#pragma once

#include <atidlas/detail/basic_array.hpp>
#include <atidlas/expression.hpp>
#include <utility>

// Operators only build expressions. They throw `shape_error` if the shapes do not fit.

namespace atidlas {
namespace detail {

/// The language's own operator serves these. So `i < n && x(i) > 0` stops at a false `i < n`, and
/// `k(i) % 2` is a remainder.
template <class A, class B>
concept element_and_number =
    (host_scalar<A> && reads_element<B>) || (host_scalar<B> && reads_element<A>);

}  // namespace detail

/// The matrix product, of each pair if there is a batch; or with a scalar on either side, scaling.
template <class A, class B>
  requires detail::operands<A, B>
auto operator*(A&& a, B&& b) {
  if constexpr (detail::rank_of<A> == 0 || detail::rank_of<B> == 0) {
    return detail::arithmetic(detail::op::multiply, std::forward<A>(a), std::forward<B>(b));
  } else {
    constexpr element_type type = detail::common_type<A, B>;
    constexpr int rank = detail::rank_of<B> == 1 ? 1 : detail::highest_rank<A, B>();
    static_assert(detail::rank_of<A> >= 2,
                  "atidlas: the left of a product must be a matrix; use dot(x, y), x % y to "
                  "multiply elementwise, outer(x, y), or x.t() to make a row of x");
    static_assert(detail::rank_of<A> < 3 || rank >= 3,
                  "atidlas: a batch cannot be multiplied by a vector; use a matrix of one column");
    static_assert(detail::is_floating(type),
                  "atidlas: a product needs a floating-point operand; use cast<float>");
    return detail::contraction<detail::type_for<type>, rank>(
        {.code = detail::op::product,
         .size = detail::product_shape(detail::shape_of<rank>(a), detail::shape_of<rank>(b))},
        std::forward<A>(a), std::forward<B>(b));
  }
}

template <detail::array_like E>
auto operator-(E&& e) {
  return detail::arithmetic(detail::op::negate, std::forward<E>(e));
}

template <class A, class B>
  requires detail::operands<A, B>
auto operator+(A&& a, B&& b) {
  return detail::arithmetic(detail::op::add, std::forward<A>(a), std::forward<B>(b));
}

template <class A, class B>
  requires detail::operands<A, B>
auto operator-(A&& a, B&& b) {
  return detail::arithmetic(detail::op::subtract, std::forward<A>(a), std::forward<B>(b));
}

/// The elementwise product.
template <class A, class B>
  requires detail::operands<A, B> && (!detail::element_and_number<A, B>)
auto operator%(A&& a, B&& b) {
  static_assert(detail::rank_of<A> > 0 && detail::rank_of<B> > 0,
                "atidlas: % is the elementwise product of two arrays; use x * s to scale, or "
                "mod(x, s) for a remainder");
  return detail::arithmetic(detail::op::multiply, std::forward<A>(a), std::forward<B>(b));
}

/// Integers divide towards zero, and give 0 when divided by 0.
template <class A, class B>
  requires detail::operands<A, B>
auto operator/(A&& a, B&& b) {
  return detail::arithmetic(detail::op::divide, std::forward<A>(a), std::forward<B>(b));
}

template <class A, class B>
  requires detail::operands<A, B>
auto operator==(A&& a, B&& b) {
  return detail::comparison(detail::op::equal, std::forward<A>(a), std::forward<B>(b));
}

template <class A, class B>
  requires detail::operands<A, B>
auto operator!=(A&& a, B&& b) {
  return detail::comparison(detail::op::not_equal, std::forward<A>(a), std::forward<B>(b));
}

template <class A, class B>
  requires detail::operands<A, B>
auto operator<(A&& a, B&& b) {
  return detail::ordering(detail::op::less, std::forward<A>(a), std::forward<B>(b));
}

template <class A, class B>
  requires detail::operands<A, B>
auto operator<=(A&& a, B&& b) {
  return detail::ordering(detail::op::less_equal, std::forward<A>(a), std::forward<B>(b));
}

template <class A, class B>
  requires detail::operands<A, B>
auto operator>(A&& a, B&& b) {
  return detail::ordering(detail::op::greater, std::forward<A>(a), std::forward<B>(b));
}

template <class A, class B>
  requires detail::operands<A, B>
auto operator>=(A&& a, B&& b) {
  return detail::ordering(detail::op::greater_equal, std::forward<A>(a), std::forward<B>(b));
}

template <detail::array_like E>
auto operator!(E&& e) {
  return detail::elementwise<bool>(detail::op::logical_not, std::forward<E>(e));
}

template <class A, class B>
  requires detail::operands<A, B> && (!detail::element_and_number<A, B>)
auto operator&&(A&& a, B&& b) {
  return detail::elementwise<bool>(detail::op::logical_and, std::forward<A>(a), std::forward<B>(b));
}

template <class A, class B>
  requires detail::operands<A, B> && (!detail::element_and_number<A, B>)
auto operator||(A&& a, B&& b) {
  return detail::elementwise<bool>(detail::op::logical_or, std::forward<A>(a), std::forward<B>(b));
}

template <detail::writable Target, detail::operand E>
Target operator+=(Target&& target, E const& value) {
  detail::update(static_cast<Target&&>(target), target + value);
  return std::forward<Target>(target);
}

template <detail::writable Target, detail::operand E>
Target operator-=(Target&& target, E const& value) {
  detail::update(static_cast<Target&&>(target), target - value);
  return std::forward<Target>(target);
}

template <detail::writable Target, detail::operand E>
Target operator*=(Target&& target, E const& value) {
  static_cast<Target&&>(target) = target * value;
  return std::forward<Target>(target);
}

template <detail::writable Target, detail::operand E>
Target operator/=(Target&& target, E const& value) {
  detail::update(static_cast<Target&&>(target), target / value);
  return std::forward<Target>(target);
}

template <detail::writable Target, detail::operand E>
Target operator%=(Target&& target, E const& value) {
  detail::update(static_cast<Target&&>(target), target % value);
  return std::forward<Target>(target);
}

}  // namespace atidlas
