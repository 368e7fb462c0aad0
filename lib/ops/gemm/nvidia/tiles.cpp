#include "ops/gemm/nvidia/tiles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "codegen/values.hpp"
#include "core/element_types.hpp"
#include "ops/generator.hpp"
#include "ops/shared/ptx.hpp"

namespace atidlas::ops::nvidia {
namespace {

/// Each lane of a quad has a pair from each of `tiles` in `pairs`. This transposes them, so that
/// each has a longer run from one tile.
std::string exchange_pairs(int tiles) {
  std::string text;
  for (int bit = 1; bit < tiles; bit *= 2) {
    text += render(R"(
      #pragma unroll
      for (int low = 0; low < 2 * $tiles; ++low) {
        if (low & 2 * $bit) continue;
        const int high = low + 2 * $bit;
        float moved = lane & $bit ? pairs[low] : pairs[high];
        $shuffle
        pairs[low] = lane & $bit ? moved : pairs[low];
        pairs[high] = lane & $bit ? pairs[high] : moved;
      })",
                   {{"tiles", tiles},
                    {"bit", bit},
                    {"shuffle", ptx(fmt::format("shfl.sync.bfly.b32 %0, %0, {}, 31, -1;", bit),
                                    R"("+f"(moved))")}});
  }
  return text;
}

}  // namespace

refusal check_run_width(int width) {
  if (width == 2 || width == 4 || width == 8) return std::nullopt;
  return fmt::format("vector_width is {}, and must be 2, 4 or 8", width);
}

// The sums are taken a few tiles at a time, and the rest moved up. So the epilogue's text is short
// although registers cannot be indexed.
std::string store_tiles(tensor_core_product const& product, int tiles_down, int tiles_across,
                        int width) {
  const element_type type = product.form().type();
  const int sums_per_turn = 128 / core::info(type).bytes;
  const int turn = std::gcd(tiles_down, std::max(sums_per_turn / (4 * tiles_across), 1));
  const int joined = type == element_type::f32 ? std::min(width / 2, turn) : 1;
  const int runs = turn / joined * tiles_across * 2;
  const auto with_sizes = [&](std::string_view pattern) {
    return render(pattern, {{"joined", joined}, {"across", tiles_across}});
  };
  const std::string which = with_sizes(
      "const int tile = run / (2 * $across) * $joined, col = run / 2 % $across, side = run % 2;");
  const std::string place = which + with_sizes(R"(
    const index_t i = warp_i + (first + tile + (int)lane % $joined) * 8 + (int)lane % 4 / $joined * 2 * $joined;
    const index_t j = warp_j + col * 16 + side * 8 + (int)lane / 4;)");
  return render(R"(
    $add_rest
    #pragma unroll 1
    for (int first = 0; first < $tiles_down; first += $turn) {
      $V runs[$runs];
      #pragma unroll
      for (int run = 0; run < $runs; ++run) {
        $which
        $T pairs[2 * $joined];
        #pragma unroll
        for (int l = 0; l < 2 * $joined; ++l) pairs[l] = sum[((tile + l / 2) * $across + col) * 4 + side * 2 + l % 2];
        $exchange
        runs[run] = $join;
      }
      $finish
      #pragma unroll
      for (int l = 0; l < ($tiles_down - $turn) * $across * 4; ++l) sum[l] = sum[l + $turn * $across * 4];
    })",
                {{"add_rest", product.staged().parts() == 1
                                  ? ""
                                  : fmt::format("#pragma unroll\nfor (int l = 0; l < {}; ++l) "
                                                "sum[l] = fma(rest[l], 0x1p-11f, sum[l]);",
                                                tiles_down * tiles_across * 4)},
                 {"tiles_down", tiles_down},
                 {"across", tiles_across},
                 {"turn", turn},
                 {"joined", joined},
                 {"runs", runs},
                 {"T", codegen::type_name(type)},
                 {"V", codegen::type_name(type, 2 * joined)},
                 {"which", which},
                 {"exchange", exchange_pairs(joined)},
                 {"join", codegen::vector_of(type, 2 * joined,
                                             [](int l) { return fmt::format("pairs[{}]", l); })},
                 {"finish", product.finish(runs, 2 * joined, place)}});
}

}  // namespace atidlas::ops::nvidia
