#include "tuner/selection.hpp"

#include <algorithm>
#include <cmath>

#include "profiles/profile.hpp"

namespace atidlas::tuner {

std::vector<std::size_t> select_kernels(std::span<const std::vector<double>> times,
                                        std::span<const double> before) {
  constexpr std::size_t enough = 12;
  constexpr double least_mean_gain = 0.002;
  constexpr double unserved = 1000;  // Times slower than before, so that gains are finite.

  std::vector<double> best;
  for (const double time : before) best.push_back(unserved * time);
  std::vector<std::size_t> kept;
  while (kept.size() < profiles::measurements::most_kernels) {
    std::size_t next = times.size();
    double next_gain = 0;
    for (std::size_t kernel = 0; kernel < times.size(); ++kernel) {
      double gain = 0;
      bool is_needed = false;
      for (std::size_t w = 0; w < best.size(); ++w) {
        const double time = times[kernel][w];
        if (time * noise < best[w])
          gain += std::log(best[w] / time) / static_cast<double>(best.size());
        is_needed = is_needed || (best[w] > noise * before[w] && time <= before[w]);
      }
      if (gain > next_gain && (is_needed || (kept.size() < enough && gain > least_mean_gain))) {
        next = kernel;
        next_gain = gain;
      }
    }
    if (next == times.size()) break;
    kept.push_back(next);
    for (std::size_t w = 0; w < best.size(); ++w) best[w] = std::min(best[w], times[next][w]);
  }
  return kept;
}

}  // namespace atidlas::tuner
