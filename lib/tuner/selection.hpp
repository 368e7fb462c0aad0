#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace atidlas::tuner {

/// A few kernels that between them are nearly as fast as all, the most useful first.
///
/// `times` has each kernel's on every workload. Whatever it takes, no workload is left more than
/// noise slower than `before`, if some kernel is not.
std::vector<std::size_t> select_kernels(std::span<const std::vector<double>> times,
                                        std::span<const double> before);

/// A gain or a loss of a smaller factor than this is taken to be noise.
inline constexpr double noise = 1.02;

}  // namespace atidlas::tuner
