#pragma once

#include <atidlas/device.hpp>
#include <cstddef>
#include <optional>
#include <random>
#include <span>
#include <string_view>
#include <vector>

#include "ops/registry.hpp"

namespace atidlas::tuner {

struct trial {
  ops::kernel_config config;
  double seconds;  ///< Infinite if it was rejected.
};

/// Proposes points of the search spaces of an operation's templates.
///
/// Half are the leader's nearest untried neighbours, so it never rests on a slope. Most others are
/// a few steps from one of the fastest so far, and some are anywhere; of several such guesses, the
/// one is proposed whose values are most common among the fast and rare among the slow. A
/// parameter that is on no axis is never changed.
class sampler {
 public:
  /// Where an operation has templates for CPUs, those are searched on CPUs, and only there.
  sampler(std::string_view operation, device_kind kind, unsigned seed);

  /// What of a config for another device is worth trying here, if its template is searched.
  std::optional<ops::kernel_config> transplanted(ops::kernel_config const& foreign) const;

  /// One that makes sense and is not in `history`, which is sorted by time; nothing if none is
  /// found.
  std::optional<ops::kernel_config> propose(std::span<const trial> history);

 private:
  struct axis {
    std::size_t parameter;
    std::vector<int> values;

    /// The value that is `steps` from the nearest to this one, or the last in that direction.
    int moved(int value, int steps) const;
  };
  struct space {
    ops::any_template const* family;
    std::vector<axis> axes;
  };

  space const* space_of(ops::kernel_config const& r) const;
  std::size_t below(std::size_t count) { return random_() % count; }
  bool happens(double chance) { return std::bernoulli_distribution(chance)(random_); }
  ops::kernel_config anywhere(std::span<const ops::kernel_config> parents);
  ops::kernel_config near(std::span<const ops::kernel_config> parents);
  std::optional<ops::kernel_config> beside(ops::kernel_config const& leader,
                                           std::span<const trial> history);

  std::vector<space> spaces_;
  std::mt19937 random_;
};

}  // namespace atidlas::tuner
