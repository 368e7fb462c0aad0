#pragma once

#include <atidlas/device.hpp>
#include <cstddef>
#include <optional>
#include <random>
#include <span>
#include <string_view>
#include <vector>

#include "templates/registry.hpp"

namespace atidlas::tuner {

struct trial {
  templates::recipe recipe;
  double seconds;  ///< Infinite if it was rejected.
};

/// Proposes points of the search spaces of an operation's templates.
///
/// Half are the leader's nearest untried neighbours, so it never rests on a slope. Most others are
/// a few steps from one of the fastest so far, and some are anywhere; of several such guesses, the
/// one is proposed whose values are most common among the fast and rare among the slow. A
/// parameter that is on no axis is never changed.
class search {
 public:
  /// Where an operation has templates for CPUs, those are searched on CPUs, and only there.
  search(std::string_view operation, device_kind kind, unsigned seed);

  /// What of a recipe for another device is worth trying here, if its template is searched.
  std::optional<templates::recipe> transplanted(templates::recipe const& foreign) const;

  /// One that makes sense and is not in `history`, which is sorted by time; nothing if none is
  /// found.
  std::optional<templates::recipe> propose(std::span<const trial> history);

 private:
  struct axis {
    std::size_t parameter;
    std::vector<int> values;

    /// The value that is `steps` from the nearest to this one, or the last in that direction.
    int moved(int value, int steps) const;
  };
  struct space {
    templates::any_template const* family;
    std::vector<axis> axes;
  };

  space const* space_of(templates::recipe const& r) const;
  std::size_t below(std::size_t count) { return random_() % count; }
  bool happens(double chance) { return std::bernoulli_distribution(chance)(random_); }
  templates::recipe anywhere(std::span<const templates::recipe> parents);
  templates::recipe near(std::span<const templates::recipe> parents);
  std::optional<templates::recipe> beside(templates::recipe const& leader,
                                          std::span<const trial> history);

  std::vector<space> spaces_;
  std::mt19937 random_;
};

}  // namespace atidlas::tuner
