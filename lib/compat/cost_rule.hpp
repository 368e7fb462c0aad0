#pragma once

#include <algorithm>
#include <cstdint>

#include "compat/arguments.hpp"

// Which calls gain on a device. A routine of level 3 counts as a product of sizes m, n and k. The
// others do too little with each element to pay for moving it.

namespace atidlas::compat {

struct cost_rule {
  /// Of m * n * k. It pays for the launches and the wait, and for finding a kernel.
  double least_volume;
  /// Of each of m, n and k. It is about the multiply-adds that each element takes part in.
  std::int64_t least_size;
  bool gains_on_a_cpu;

  constexpr bool admits(arguments const& call) const {
    if (!call.called().is_level_3()) return false;
    const std::int64_t m = call.rows();
    const std::int64_t n = call.size(slot::n);
    const std::int64_t k = call.depth();
    return std::min({m, n, k}) >= least_size &&
           static_cast<double>(m * n) * static_cast<double>(k) >= least_volume;
  }
};

// While a double travels to a card, a core does about 20 multiply-adds in an optimized BLAS, and 2
// in netlib's loops.
inline constexpr cost_rule against_optimized_blas{0x1p29, 256, false};
/// It admits all that the other does.
inline constexpr cost_rule against_reference_blas{0x1p26, 16, true};

}  // namespace atidlas::compat
