#include "ops/shared/group_scan.hpp"

#include <algorithm>

#include "codegen/helpers.hpp"
#include "codegen/render.hpp"

namespace atidlas::ops {

// Lanes form teams. Each adds up its team's lanes before it, and then the teams before its own.
// The loads do not depend on one another, so that is sooner than a tree with a barrier per level.
std::string group_scan(int group_size) {
  return codegen::render(
      R"(
    $inlined state_t scan_lanes(local state_t* shares, const state_t own, const int lane, const int lanes,
                                const int spacing, state_t* total) {
      const int item = get_local_id(0), leader = lane / $team * $team;
      local state_t* const line = shares + item - lane * spacing;
      shares[item] = own;
      barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
      state_t in_team = identity;
      #pragma unroll
      for (int other = 0; other < $team - 1; ++other) {
        if (leader + other < lane) in_team = merge(in_team, line[(leader + other) * spacing]);
      }
      if (lane == min(leader + $team, lanes) - 1) line[$items + leader * spacing] = merge(in_team, own);
      barrier(CLK_LOCAL_MEM_FENCE);
      state_t before_team = identity, so_far = identity;
      #pragma unroll
      for (int other = 0; other < $items; other += $team) {
        if (other == leader) before_team = so_far;
        if (other < lanes) so_far = merge(so_far, line[$items + other * spacing]);
      }
      *total = so_far;
      return merge(before_team, in_team);
    })",
      {{"inlined", codegen::inlined}, {"items", group_size}, {"team", std::min(group_size, 16)}});
}

std::string group_count(int group_size) {
  return codegen::render(
      R"(
    typedef uint state_t;
    #define identity 0u
    #define merge(a, b) ((a) + (b))
    $scan_lanes
    $inlined uint sum_before(local uint* shares, const uint own, uint* total) {
      return scan_lanes(shares, own, get_local_id(0), $items, 1, total);
    })",
      {{"inlined", codegen::inlined},
       {"items", group_size},
       {"scan_lanes", group_scan(group_size)}});
}

}  // namespace atidlas::ops
