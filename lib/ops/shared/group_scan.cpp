#include "ops/shared/group_scan.hpp"

#include "codegen/helpers.hpp"
#include "codegen/render.hpp"

namespace atidlas::ops {
namespace {

// Each step makes every lane's sum reach four times as far back. The two halves of `shares` are
// written by turns, so a step needs one barrier.
std::string scan_function(std::string_view name, int group_size, int lanes, int spacing) {
  return codegen::render(
      R"(
    $inlined state_t $name(local state_t* shares, state_t own, const int lane, state_t* total) {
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
       {"name", name},
       {"items", group_size},
       {"lanes", lanes},
       {"spacing", spacing}});
}

}  // namespace

std::string group_scan(int group_size, int lanes, int spacing) {
  return scan_function("scan_lanes", group_size, lanes, spacing);
}

std::string group_count(int group_size, std::string_view name) {
  const std::string of_lanes = std::string(name) + "_lane";
  return codegen::render(R"(
    #define state_t uint
    #define identity 0u
    #define merge(a, b) ((a) + (b))
    $function
    #define $name(shares, own, total) $of_lanes(shares, own, get_local_id(0), total)
    )",
                         {{"function", scan_function(of_lanes, group_size, group_size, 1)},
                          {"name", name},
                          {"of_lanes", of_lanes}});
}

}  // namespace atidlas::ops
