#pragma once

#include <string>

#include "ops/shared/teams.hpp"

namespace atidlas::ops {

/// How a team finds the best of its lanes' candidates: the largest `size`, and of equals the least
/// `rank`. It uses the shared array `candidates`, which has an element for each lane.
class pivot_search {
 public:
  pivot_search(teams const& all, element_type type, bool by_warps);

  /// Defines `candidate_t`, `none`, `better(a, b)` and, by warps, `best_in_warp(own)`.
  std::string definitions() const;
  /// Gives every lane the `best` of the first `count`, which is a power of two.
  std::string agree(int count) const;

 private:
  teams teams_;
  element_type real_;
  bool by_warps_;
};

}  // namespace atidlas::ops
