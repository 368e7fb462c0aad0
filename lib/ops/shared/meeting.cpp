#include "ops/shared/meeting.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "codegen/helpers.hpp"
#include "ops/generator.hpp"
#include "ops/shared/ptx.hpp"

namespace atidlas::ops {
namespace {

using nvidia::warp_size;

// Each step merges eight into one, which takes a third of the barriers that pairs would.
std::string in_local_memory(merger const& t, std::string_view variable, std::string_view shared,
                            int lanes, int spacing) {
  constexpr int radix = 8;
  const auto gather = [&](std::string_view first, int count, int step) {
    return render(
        R"(
      $v = $shared[$first];
      #pragma unroll
      for (int other = 1; other < $count; ++other) $v = $merge;
      )",
        {{"v", variable},
         {"shared", shared},
         {"first", first},
         {"count", count},
         {"merge", t.merge(variable, fmt::format("{}[{} + other * {}]", shared, first, step))}});
  };
  // The global fence puts the line's reads before any store of its result.
  std::string text = fmt::format(
      "{}[item] = {};\nbarrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n", shared, variable);
  while (lanes > radix) {
    lanes /= radix;
    text += fmt::format("if (lane < {}) {{{}{}[item] = {};\n}}\nbarrier(CLK_LOCAL_MEM_FENCE);\n",
                        lanes, gather("item", radix, lanes * spacing), shared, variable);
  }
  return text + gather(fmt::format("item - lane * {}", spacing), lanes, spacing);
}

/// For neighbours in a warp. All take the first one's result, since a merger may depend on order.
std::string in_a_warp(merger const& t, std::string_view variable, int lanes) {
  const auto shuffle = [](std::string_view mode, std::string_view from) {
    return "#pragma unroll\nfor (int w = 0; w < sizeof(other) / 4; ++w) " +
           nvidia::ptx(fmt::format("shfl.sync.{}.b32 %0, %0, %1, 31, -1;", mode),
                       R"("+r"(other.words[w]))", fmt::format(R"("r"({}))", from));
  };
  return render(R"({
      union { $T value; uint words[sizeof($T) / 4]; } other;
      #pragma unroll
      for (int distance = 1; distance < $lanes; distance *= 2) {
        other.value = $v;
        $from_partner
        $v = $merge;
      }
      other.value = $v;
      $from_first
      $v = other.value;
    }
    )",
                {{"T", t.type},
                 {"v", variable},
                 {"lanes", lanes},
                 {"from_partner", shuffle("bfly", "distance")},
                 {"merge", t.merge(variable, "other.value")},
                 {"from_first", shuffle("idx", fmt::format("item & {}", warp_size - lanes))}});
}

std::string by_shuffles(merger const& t, std::string_view variable, std::string_view shared,
                        int lanes) {
  if (lanes <= warp_size) return in_a_warp(t, variable, lanes) + nvidia::ptx("bar.warp.sync -1;");
  return render(R"(
    $within
    if (item % $warp == 0) $shared[item / $warp] = $v;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    $v = $shared[(item - lane) / $warp + lane % $warps];
    $among
    )",
                {{"within", in_a_warp(t, variable, warp_size)},
                 {"among", in_a_warp(t, variable, lanes / warp_size)},
                 {"warp", warp_size},
                 {"warps", lanes / warp_size},
                 {"shared", shared},
                 {"v", variable}});
}

}  // namespace

std::string meet(merger const& t, std::string_view variable, std::string_view shared,
                 meeting const& who) {
  if (who.lanes == 1) return "";
  std::string portable = in_local_memory(t, variable, shared, who.lanes, who.spacing);
  if (who.spacing > 1 || who.items % warp_size != 0) return portable;
  return fmt::format("#if {}\n{}\n#else\n{}\n#endif\n", codegen::targets_ptx,
                     by_shuffles(t, variable, shared, who.lanes), portable);
}

}  // namespace atidlas::ops
