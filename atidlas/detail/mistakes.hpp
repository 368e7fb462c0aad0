#pragma once

#include <atidlas/detail/operand.hpp>
#include <atidlas/expression.hpp>
#include <type_traits>
#include <vector>

// Operators that exist only to fail, with one error that names the remedy. Without them, the
// compiler lists every overload that it tried.

namespace atidlas {
namespace detail {

template <class E>
concept read_only =
    array_like<E> && !writable<E> && !requires { std::remove_cvref_t<E>::writes_through; };

template <class A, class B>
concept with_host_vector = array_like<A> && std::is_same_v<B, std::vector<typename B::value_type>>;

template <class A, class B>
concept mixes_host_vector = with_host_vector<A, B> || with_host_vector<B, A>;

template <class A, class B>
auto refuse_host_vector(A const& a, B const& b) {
  static_assert(
      never<A>,
      "atidlas: a std::vector is on the host; upload it first, as in vector<float>(data)");
  if constexpr (array_like<A>) {
    return a;
  } else {
    return b;
  }
}

template <array_like A, operand B>
  requires(rank_of<A> > 0)
A operator^(A const& a, B const& /*b*/) {
  static_assert(never<A>,
                "atidlas: ^ is no power; use pow(A, p) for each element, powmat(A, p) for the "
                "matrix, or bitwise_xor");
  return a;
}

template <array_like A, operand B>
  requires(rank_of<A> > 0)
A operator&(A const& a, B const& /*b*/) {
  static_assert(never<A>, "atidlas: use && between masks, and bitwise_and for bits");
  return a;
}

template <array_like A, operand B>
  requires(rank_of<A> > 0)
A operator|(A const& a, B const& /*b*/) {
  static_assert(never<A>, "atidlas: use || between masks, and bitwise_or for bits");
  return a;
}

}  // namespace detail

template <detail::read_only Target, detail::operand E>
void operator+=(Target&& /*target*/, E const& /*value*/) {
  detail::refuse_target<Target>();
}

template <detail::read_only Target, detail::operand E>
void operator-=(Target&& /*target*/, E const& /*value*/) {
  detail::refuse_target<Target>();
}

template <detail::read_only Target, detail::operand E>
void operator*=(Target&& /*target*/, E const& /*value*/) {
  detail::refuse_target<Target>();
}

template <detail::read_only Target, detail::operand E>
void operator/=(Target&& /*target*/, E const& /*value*/) {
  detail::refuse_target<Target>();
}

template <class A, class B>
  requires detail::mixes_host_vector<A, B>
auto operator+(A const& a, B const& b) {
  return detail::refuse_host_vector(a, b);
}

template <class A, class B>
  requires detail::mixes_host_vector<A, B>
auto operator-(A const& a, B const& b) {
  return detail::refuse_host_vector(a, b);
}

template <class A, class B>
  requires detail::mixes_host_vector<A, B>
auto operator*(A const& a, B const& b) {
  return detail::refuse_host_vector(a, b);
}

template <detail::array_like A, detail::host_scalar B>
  requires(detail::rank_of<A> > 0)
void operator<<(A const& /*a*/, B /*b*/) {
  static_assert(
      detail::never<A>,
      "atidlas: write the elements in braces, as in A = {{1, 2}, {3, 4}}; left_shift shifts bits");
}

}  // namespace atidlas
