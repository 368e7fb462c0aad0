#pragma once

#include <atidlas/expression.hpp>
#include <atidlas/functions.hpp>
#include <atidlas/generators.hpp>
#include <atidlas/operators.hpp>
#include <atidlas/sorting.hpp>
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
                "atidlas: random numbers are floating; use random_integers<T>(n, low, high, seed)");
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

/// 63 random bits for each `T`. They are drawn as floats, since a device may have no doubles.
template <class T, int Rank>
auto random_bits(shape size, std::uint64_t seed) {
  constexpr std::int64_t base = std::int64_t{1} << 21;
  const auto digit = [&](std::int64_t stream) {
    return cast<std::int64_t>(draw<float, Rank>(size, seed, stream) * base);
  };
  return (digit(4) * base + digit(5)) * base + digit(6);
}

/// `high - low`. Throws `numerical_error` unless there are such integers, and all fit in `type`.
std::int64_t count_of_integers(std::int64_t low, std::int64_t high, element_type type);

template <class T, int Rank>
auto integers(shape size, std::int64_t low, std::int64_t high, std::uint64_t seed) {
  const std::int64_t count = count_of_integers(low, high, type_of<T>);
  return cast<T>(mod(random_bits<T, Rank>(size, seed), count) + low);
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

/// Integers from `low` up to but not including `high`, with the same values on every device.
template <detail::element T>
auto random_integers(std::int64_t rows, std::int64_t cols, std::int64_t low, std::int64_t high,
                     std::uint64_t seed) {
  return detail::integers<T, 2>(detail::checked_shape(rows, cols), low, high, seed);
}

template <detail::element T>
auto random_integers(std::int64_t size, std::int64_t low, std::int64_t high, std::uint64_t seed) {
  return detail::integers<T, 1>(detail::checked_shape(size, 1), low, high, seed);
}

/// The numbers from 0 to `size - 1` in a random order.
template <detail::element T = std::int64_t>
auto random_permutation(std::int64_t size, std::uint64_t seed) {
  const shape places = detail::checked_shape(size, 1);
  if (size > 0) detail::count_of_integers(0, size, detail::type_of<T>);
  return cast<T>(sort_index(detail::random_bits<T, 1>(places, seed)));
}

}  // namespace atidlas
