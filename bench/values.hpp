#pragma once

#include <algorithm>
#include <atidlas/half.hpp>
#include <cmath>
#include <complex>
#include <cstdint>
#include <limits>
#include <random>
#include <set>
#include <string>
#include <type_traits>
#include <vector>

// Random operands, and what the checks of results share.

namespace bench {

/// The type in which arithmetic on `T` is done.
template <class T>
using computed_as = std::conditional_t<sizeof(T) < sizeof(float), float, T>;

template <class T>
using real_of = decltype(std::real(computed_as<T>{}));

template <class T>
inline constexpr bool is_complex = !std::is_same_v<computed_as<T>, real_of<T>>;

template <class T>
inline constexpr double epsilon = std::numeric_limits<real_of<T>>::epsilon();

/// The largest relative error of storing a computed value as a `T`.
template <class T>
inline constexpr double storage_error = 0;
template <>
inline constexpr double storage_error<atidlas::half> = 0x1p-11;
template <>
inline constexpr double storage_error<atidlas::bfloat16> = 0x1p-8;

/// As in the names of cases.
template <class T>
std::string type_name() {
  if (std::is_same_v<T, atidlas::bfloat16>) return "bf16";
  return (is_complex<T> ? "c" : "f") + std::to_string(8 * sizeof(T));
}

enum class distribution {
  uniform,   ///< In [-1, 1).
  normal,    ///< Of mean 0 and variance 1.
  positive,  ///< Uniform in [0, 1), so that nothing cancels and a bias in rounding shows.
  outlier,   ///< Uniform, but one element of a product's A is too small to be scaled with its row.
};

/// Both parts are drawn if complex.
template <class T>
std::vector<T> random_values(std::int64_t count, unsigned seed,
                             distribution from = distribution::uniform) {
  std::mt19937 generator(seed);
  std::uniform_real_distribution<real_of<T>> uniform(from == distribution::positive ? 0 : -1, 1);
  std::normal_distribution<real_of<T>> normal;
  const auto draw = [&] {
    return from == distribution::normal ? normal(generator) : uniform(generator);
  };
  std::vector<T> values(count);
  for (T& value : values) {
    value = draw();
    if constexpr (is_complex<T>) value.imag(draw());
  }
  return values;
}

/// Random values that start again after `period`, since copying is ten times as fast as drawing.
template <class T>
std::vector<T> repeating_values(std::int64_t count, unsigned period,
                                distribution from = distribution::uniform) {
  std::vector<T> values;
  values.reserve(count);
  const std::vector<T> drawn =
      random_values<T>(std::min<std::int64_t>(count, period), period, from);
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
