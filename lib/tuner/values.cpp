#include "tuner/values.hpp"

#include <algorithm>
#include <atidlas/half.hpp>
#include <cmath>
#include <cstring>
#include <random>
#include <vector>

#include "core/element_types.hpp"

namespace atidlas::tuner {
namespace {

/// Calls `use` with a value of the type's real part.
template <class Use>
auto with_component(element_type type, Use use) {
  switch (core::real_part(type)) {
    case element_type::i32: return use(std::int32_t{});
    case element_type::i64: return use(std::int64_t{});
    case element_type::f16: return use(half{});
    case element_type::bf16: return use(bfloat16{});
    case element_type::f32: return use(float{});
    case element_type::f64: return use(double{});
    default: return use(std::uint8_t{});
  }
}

/// What a component is converted through.
template <class T>
using widened = std::conditional_t<std::is_arithmetic_v<T>, double, float>;

std::size_t parts(element_type type) { return core::is_complex(type) ? 2 : 1; }

std::vector<double> random_values(std::size_t count, double bound, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<double> values(count);
  for (double& value : values) value = std::uniform_real_distribution(-bound, bound)(random);
  return values;
}

}  // namespace

std::string bytes_of(element_type type, std::span<const double> values) {
  return with_component(type, [&]<class T>(T) {
    std::string bytes(values.size() * sizeof(T), '\0');
    for (std::size_t i = 0; i < values.size(); ++i) {
      const auto value = static_cast<T>(static_cast<widened<T>>(values[i]));
      std::memcpy(&bytes[i * sizeof(T)], &value, sizeof(T));
    }
    return bytes;
  });
}

std::string random_pattern(element_type type, unsigned seed) {
  std::vector<double> values = random_values(8191 * parts(type), 1, seed);
  if (!core::is_floating(type)) {
    for (double& value : values)
      value = std::floor((value + 1) * (type == element_type::boolean ? 1 : 2));
  }
  return bytes_of(type, values);
}

std::string dominant_pattern(element_type type, std::int64_t offset,
                             std::int64_t leading_dimension) {
  const auto period = static_cast<std::size_t>(leading_dimension + 1);
  std::vector<double> values =
      random_values(period * parts(type), 0.25 / static_cast<double>(period), 1);
  values[static_cast<std::size_t>(offset) % period * parts(type)] = 1;
  return bytes_of(type, values);
}

bool are_close(element_type type, std::string_view a, std::string_view b, precision allowed) {
  if (a == b) return true;
  if (!core::is_floating(type) || a.size() != b.size()) return false;
  return with_component(type, [&]<class T>(T) {
    const auto at = [](std::string_view bytes, std::size_t i) -> double {
      T value{};
      std::memcpy(static_cast<void*>(&value), &bytes[i * sizeof(T)], sizeof(T));
      return static_cast<widened<T>>(value);
    };
    double largest = 0;
    double error = 0;
    for (std::size_t i = 0; i < a.size() / sizeof(T); ++i) {
      const double x = at(a, i);
      const double y = at(b, i);
      if (std::isfinite(x) && std::isfinite(y)) {
        largest = std::max(largest, std::abs(x));
        error = std::max(error, std::abs(x - y));
      } else if (x != y && !(std::isnan(x) && std::isnan(y))) {
        return false;
      }
    }
    return error <= largest * (sizeof(T) == 8   ? 1e-11
                               : sizeof(T) == 4 ? (allowed == precision::tf32 ? 4e-3 : 1e-4)
                                                : 2e-2);
  });
}

}  // namespace atidlas::tuner
