#pragma once

#include <string>
#include <vector>

#include "benchmark.hpp"

namespace bench {

struct quartiles {
  double lower;
  double median;
  double upper;
};

struct timing {
  std::string name;
  double seconds;   ///< Per call; the median of the rounds.
  double rate;      ///< Work per second.
  quartiles ratio;  ///< atidlas's rate over this one's, round by round.
  deviation error;

  bool right() const { return error.worst <= 1; }
};

struct result {
  std::string name;
  bench::unit unit;
  std::vector<timing> timings;
};

struct schedule {
  int rounds = 11;
  double seconds_per_batch = 0.05;  ///< What a contender's calls in one round should add up to.
};

/// Checks each contender, and then times them in turn, round after round.
result measure(benchmark const& b, ad::device const& on, schedule turns);

}  // namespace bench
