#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>
#include <limits>
#include <random>
#include <set>
#include <type_traits>
#include <vector>

// Random operands, and what the checks of results share.

namespace bench {

template <class T>
using real_of = decltype(std::real(T{}));

template <class T>
inline constexpr bool is_complex = !std::is_same_v<T, real_of<T>>;

template <class T>
inline constexpr double epsilon = std::numeric_limits<real_of<T>>::epsilon();

/// Uniform in [-1, 1), or both parts so if complex.
template <class T>
std::vector<T> random_values(std::int64_t count, unsigned seed) {
  std::mt19937 generator(seed);
  std::uniform_real_distribution<real_of<T>> uniform(-1, 1);
  std::vector<T> values(count);
  for (T& value : values) {
    value = uniform(generator);
    if constexpr (is_complex<T>) value.imag(uniform(generator));
  }
  return values;
}

/// Random values that start again after `period`, since copying is ten times as fast as drawing.
template <class T>
std::vector<T> repeating_values(std::int64_t count, unsigned period) {
  std::vector<T> values;
  values.reserve(count);
  const std::vector<T> drawn = random_values<T>(std::min<std::int64_t>(count, period), period);
  while (std::ssize(values) < count) {
    values.insert(values.end(), drawn.begin(),
                  drawn.begin() + std::min(std::ssize(drawn), count - std::ssize(values)));
  }
  return values;
}

/// The first and the last of `count` indices, and up to `draws` random others.
inline std::set<std::int64_t> sample_of(std::int64_t count, std::int64_t draws) {
  std::minstd_rand generator(count);
  std::uniform_int_distribution<std::int64_t> uniform(0, count - 1);
  std::set<std::int64_t> indices{0, count - 1};
  for (std::int64_t draw = 0; draw < draws; ++draw) indices.insert(uniform(generator));
  return indices;
}

/// The larger error, where NaN is the largest.
inline double worse(double a, double b) { return a < b || b != b ? b : a; }

/// The error of a value that comes of a long sum of positive terms, where nothing cancels.
inline double positive_sum_error(float got, double expected) {
  return std::abs(got - expected) / (128 * epsilon<float> * expected);
}

}  // namespace bench
