#include <algorithm>
#include <atidlas/half.hpp>
#include <bit>
#include <cmath>
#include <limits>

namespace atidlas {
namespace {

/// Drops the `count` lowest bits, rounding to the nearest and ties to even.
std::uint32_t rounded_off(std::uint32_t bits, unsigned count) {
  return (bits + (1U << (count - 1)) - 1 + (bits >> count & 1U)) >> count;
}

/// Rounds to the neighbouring float whose last bit is odd, unless the value is a float. Rounding
/// that to fewer bits gives what rounding the value itself would.
float to_odd(double value) {
  constexpr double largest = std::numeric_limits<float>::max();
  const auto nearest = static_cast<float>(std::clamp(value, -largest, largest));
  const std::uint32_t cut_off =
      std::bit_cast<std::uint32_t>(nearest) - (std::abs(nearest) > std::abs(value) ? 1 : 0);
  return std::bit_cast<float>(cut_off | (nearest != value ? 1U : 0U));
}

constexpr std::uint32_t half_sign = 0x8000;
constexpr std::uint32_t half_infinity = 0x7c00;
constexpr std::uint32_t half_least_normal = 0x0400;
constexpr unsigned dropped_bits = 13;
constexpr std::uint32_t bias_difference = (127U - 15U) << 23U;

std::uint32_t half_magnitude(float size) {
  if (std::isnan(size)) return half_infinity | 0x0200U;
  // Floats from 0.5 on are 2^-24 apart, as subnormal halves are, so the addition does the rounding.
  if (size < 0x1p-14F) return std::bit_cast<std::uint32_t>(size + 0.5F) & 0x07ffU;
  return std::min(rounded_off(std::bit_cast<std::uint32_t>(size) - bias_difference, dropped_bits),
                  half_infinity);
}

float float_magnitude(std::uint32_t bits) {
  if (bits >= half_infinity) return bits == half_infinity ? INFINITY : NAN;
  if (bits < half_least_normal) return static_cast<float>(bits) * 0x1p-24F;
  return std::bit_cast<float>((bits << dropped_bits) + bias_difference);
}

}  // namespace

half::half(double value)
    : bits_(static_cast<std::uint16_t>((std::signbit(value) ? half_sign : 0) |
                                       half_magnitude(to_odd(std::abs(value))))) {}

half::operator float() const {
  const float size = float_magnitude(bits_ & ~half_sign);
  return (bits_ & half_sign) != 0 ? -size : size;
}

bfloat16::bfloat16(double value)
    : bits_(static_cast<std::uint16_t>(
          std::isnan(value) ? 0x7fc0
                            : rounded_off(std::bit_cast<std::uint32_t>(to_odd(value)), 16))) {}

bfloat16::operator float() const { return std::bit_cast<float>(std::uint32_t{bits_} << 16U); }

}  // namespace atidlas
