#include "ops/shared/group_scan.hpp"

#include "codegen/helpers.hpp"
#include "codegen/render.hpp"

namespace atidlas::ops {

// Each step makes every lane's sum reach four times as far back. The two halves of `shares` are
// written by turns, so a step needs one barrier.
std::string group_scan(int group_size, int lanes, int spacing) {
  return codegen::render(
      R"(
    $inlined state_t scan_lanes(local state_t* shares, state_t own, const int lane, state_t* total) {
      int place = get_local_id(0);
      shares[place] = own;
      barrier(CLK_LOCAL_MEM_FENCE);
      #pragma unroll
      for (int reach = 1, turn = $items; reach < $lanes; reach *= 4, turn = -turn) {
        #pragma unroll
        for (int back = reach; back < 4 * reach; back += reach) {
          if (back < $lanes && back <= lane) own = merge(shares[place - back * $spacing], own);
        }
        place += turn;
        shares[place] = own;
        barrier(CLK_LOCAL_MEM_FENCE);
      }
      state_t before = identity;
      if (lane > 0) before = shares[place - $spacing];
      *total = shares[place + ($lanes - 1 - lane) * $spacing];
      barrier(CLK_LOCAL_MEM_FENCE);
      return before;
    })",
      {{"inlined", codegen::inlined},
       {"items", group_size},
       {"lanes", lanes},
       {"spacing", spacing}});
}

std::string group_count(int group_size) {
  return codegen::render(R"(
    typedef uint state_t;
    #define identity 0u
    #define merge(a, b) ((a) + (b))
    $scan_lanes
    #define sum_before(shares, own, total) scan_lanes(shares, own, get_local_id(0), total))",
                         {{"scan_lanes", group_scan(group_size, group_size, 1)}});
}

}  // namespace atidlas::ops
