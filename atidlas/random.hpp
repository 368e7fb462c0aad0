#pragma once

#include <atidlas/expression.hpp>
#include <atidlas/functions.hpp>
#include <atidlas/generators.hpp>
#include <atidlas/operators.hpp>
#include <cstdint>

// Element (i, j) is a function of the seed and of its place, `i + j * rows`, and of nothing else.
// So it is the same however the result is laid out, fused or split between work-items.

namespace atidlas {
namespace detail {

/// Uniform in [0, 1), from one of a seed's streams, which lie far apart among the counters.
template <class Real, int Rank>
auto draw(shape size, std::uint64_t seed, std::int64_t stream) {
  return make_expression<Real, Rank>({.code = op::random, .type = type_of<Real>, .size = size},
                                     tree_of(index_of<Rank>(size, size.rows) + (stream << 60)),
                                     subtree<std::int64_t>(static_cast<std::int64_t>(seed)));
}

template <class T>
using drawn_as = type_for<real_part(computed_in(type_of<T>))>;

template <class T>
constexpr void require_random() {
  static_assert(is_floating(type_of<T>),
                "atidlas: random numbers are floating; for integers below n, cast those of "
                "n * random_uniform<float>(...)");
}

template <class T, int Rank>
auto uniform(shape size, std::uint64_t seed) {
  require_random<T>();
  using real = drawn_as<T>;
  auto first = draw<real, Rank>(size, seed, 0);
  if constexpr (is_complex(type_of<T>)) {
    return first + T(0, 1) * draw<real, Rank>(size, seed, 1);
  } else if constexpr (sizeof(T) < sizeof(real)) {
    // Rounding to the nearest could give 1, so only as many bits are kept as `T` has.
    constexpr real steps = type_of<T> == element_type::f16 ? 2048 : 256;
    return floor(first * steps) * (1 / steps);
  } else {
    return first;
  }
}

/// By the Box-Muller transform.
template <class T, int Rank>
auto normal(shape size, std::uint64_t seed) {
  require_random<T>();
  using real = drawn_as<T>;
  constexpr double full_turn = 6.283185307179586;
  auto exponential = -log(1 - draw<real, Rank>(size, seed, 2));
  auto angle = full_turn * draw<real, Rank>(size, seed, 3);
  if constexpr (is_complex(type_of<T>)) {
    return sqrt(exponential) % exp(T(0, 1) * angle);
  } else {
    return sqrt(2 * exponential) % cos(angle);
  }
}

}  // namespace detail

/// Uniform in [0, 1), or both parts so if complex, with the same bits on every device.
template <detail::element T>
auto random_uniform(std::int64_t rows, std::int64_t cols, std::uint64_t seed) {
  return detail::uniform<T, 2>(detail::checked_shape(rows, cols), seed);
}

template <detail::element T>
auto random_uniform(std::int64_t size, std::uint64_t seed) {
  return detail::uniform<T, 1>(detail::checked_shape(size, 1), seed);
}

/// Normal, with mean 0 and variance 1. Devices agree as far as their `log` and `cos` do.
template <detail::element T>
auto random_normal(std::int64_t rows, std::int64_t cols, std::uint64_t seed) {
  return detail::normal<T, 2>(detail::checked_shape(rows, cols), seed);
}

template <detail::element T>
auto random_normal(std::int64_t size, std::uint64_t seed) {
  return detail::normal<T, 1>(detail::checked_shape(size, 1), seed);
}

}  // namespace atidlas
