#pragma once

#include <vector>

#include "benchmark.hpp"

namespace bench {

/// Adds plain copies of `values`, the peers of any work that is bound by memory. The values must
/// outlive the contenders.
void add_copies(std::vector<contender>& all, std::vector<float> const& values,
                ad::context const& where);

/// The side of a square matrix of floats that is far larger than any cache.
inline int uncached_side(ad::context const& where) { return is_cpu(where.device()) ? 6000 : 8192; }

}  // namespace bench
