#include "tuner/values.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "core/components.hpp"
#include "core/element_types.hpp"

namespace atidlas::tuner {
namespace {

std::size_t parts(element_type type) { return core::is_complex(type) ? 2 : 1; }

std::vector<double> random_values(std::size_t count, double bound, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<double> values(count);
  for (double& value : values) value = std::uniform_real_distribution(-bound, bound)(random);
  return values;
}

}  // namespace

std::string random_pattern(element_type type, unsigned seed) {
  std::vector<double> values = random_values(8191 * parts(type), 1, seed);
  if (!core::is_floating(type)) {
    for (double& value : values)
      value = std::floor((value + 1) * (type == element_type::boolean ? 1 : 2));
  }
  return core::bytes_of(type, values);
}

std::string dominant_pattern(element_type type, std::int64_t offset,
                             std::int64_t leading_dimension) {
  const auto period = static_cast<std::size_t>(leading_dimension + 1);
  std::vector<double> values =
      random_values(period * parts(type), 0.25 / static_cast<double>(period), 1);
  values[static_cast<std::size_t>(offset) % period * parts(type)] = 1;
  return core::bytes_of(type, values);
}

bool are_close(element_type type, std::string_view a, std::string_view b, precision allowed) {
  if (a == b) return true;
  if (!core::is_floating(type) || a.size() != b.size()) return false;
  const std::size_t bytes = core::info(core::real_part(type)).bytes;
  double largest = 0;
  double error = 0;
  for (std::size_t i = 0; i < a.size() / bytes; ++i) {
    const double x = core::component(type, a, i);
    const double y = core::component(type, b, i);
    if (std::isfinite(x) && std::isfinite(y)) {
      largest = std::max(largest, std::abs(x));
      error = std::max(error, std::abs(x - y));
    } else if (x != y && !(std::isnan(x) && std::isnan(y))) {
      return false;
    }
  }
  return error <= largest * (bytes == 8   ? 1e-11
                             : bytes == 4 ? (allowed == precision::tf32 ? 4e-3 : 1e-4)
                                          : 2e-2);
}

}  // namespace atidlas::tuner
