#pragma once

#include <cstdint>

namespace atidlas::core {

/// For `a >= 0` and `b > 0`.
constexpr std::int64_t divide_up(std::int64_t a, std::int64_t b) { return (a + b - 1) / b; }

constexpr std::int64_t round_up(std::int64_t a, std::int64_t multiple) {
  return divide_up(a, multiple) * multiple;
}

}  // namespace atidlas::core
