#include "ops/gemm/packing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "codegen/memory.hpp"
#include "codegen/values.hpp"
#include "core/element_types.hpp"
#include "ops/generator.hpp"

namespace atidlas::ops {
namespace {

using factor = staging::factor;

constexpr int items = 256;
constexpr int strip = staging::strip;

int width_of(staging const& staged) {
  return ir::alignment_bytes / core::info(staged.kernel().type).value_bytes;
}

/// The piece at `line` and `term`, with zeros past the edges.
std::string load_piece(staging const& staged, factor const& f) {
  ir::kernel const& k = staged.kernel();
  const int width = std::min(width_of(staged), codegen::alignment_of(k.operands[f.slot]));
  const auto load = [&](int step) {
    const std::string line = codegen::plus("line", f.along_terms ? 0 : step);
    const std::string term = codegen::plus("term", f.along_terms ? step : 0);
    const position at = f.name == "a" ? position{line, term, width, f.along_terms}
                                      : position{term, line, width, !f.along_terms};
    return fmt::format("({} < {} && {} < k ? {} : {})", line, f.extent, term,
                       codegen::source(k, f.slot).load(at, k.type), codegen::zero(k.type, width));
  };
  return codegen::vector_of(k.type, width_of(staged), load, width);
}

/// Runs `body` for each piece of the chunk that is this item's. All of a square's are loaded first.
std::string for_each_piece(staging const& staged, factor const& f, std::string_view body) {
  const int width = width_of(staged);
  const int turns = strip * strip / width / items;
  const std::string each_turn = render(R"(
      #pragma unroll
      for (int turn = 0; turn < $turns; ++turn) {
        const int along = item % $pieces * $width, run = (turn * $items + item) / $pieces;
        const index_t line = first_line + $line, term = k0 + $term;)",
                                       {{"turns", turns},
                                        {"items", items},
                                        {"pieces", strip / width},
                                        {"width", width},
                                        {"line", f.along_terms ? "run" : "along"},
                                        {"term", f.along_terms ? "along" : "run"}});
  return render(R"(
    for (index_t k0 = get_group_id(1) * $strip; k0 < k; k0 += get_num_groups(1) * $strip) {
      $V pieces[$turns];
      $each_turn
        pieces[turn] = $load;
      }
      $each_turn
        $body
      }
    })",
                {{"strip", strip},
                 {"V", codegen::type_name(staged.kernel().type, width)},
                 {"turns", turns},
                 {"each_turn", each_turn},
                 {"load", load_piece(staged, f)},
                 {"body", body}});
}

/// Runs what `body` makes of the factor that has this work-group's strip.
template <class Body>
std::string in_strip(staging const& staged, Body body) {
  auto const& [a, b] = staged.factors();
  return render(R"(
    if (strip_start < $lines_of_a) {
      const index_t first_line = strip_start;
      $a
    } else {
      const index_t first_line = strip_start - $lines_of_a;
      $b
    })",
                {{"lines_of_a", a.is_packed ? "lines_a" : "0"},
                 {"a", a.is_packed ? body(a) : ""},
                 {"b", b.is_packed ? body(b) : ""}});
}

/// Magnitudes are compared as integers, so NaN is the largest. One less than each is kept for the
/// least, so zero wraps round and does not count. An item meets four lines.
std::string measuring_body(staging const& staged) {
  const auto measure = [&](factor const& f) {
    std::string widen = "const uint4 bits = as_uint4(fabs(pieces[turn]));\n";
    for (int l = 0; l < 4; ++l) {
      widen += fmt::format("own[{0}] = widened(own[{0}], (uint2)(bits.s{1}, bits.s{1} - 1));\n",
                           f.along_terms ? "turn" : std::to_string(l), l);
    }
    return for_each_piece(staged, f, widen) +
           fmt::format("\n#pragma unroll\nfor (int l = 0; l < 4; ++l) found{} = own[l];",
                       f.along_terms ? "[item % 16][l * 16 + item / 16]"
                                     : "[item / 16][item % 16 * 4 + l]");
  };
  return render(R"(
    local uint2 found[16][$strip + 1];
    uint2 own[4] = {no_range, no_range, no_range, no_range};
    $measure
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item >= $strip) return;
    uint2 range = no_range;
    for (int other = 0; other < 16; ++other) range = widened(range, found[other][item]);
    ranges[get_group_id(1) * packed_lines + strip_start + item] = range;)",
                {{"strip", strip}, {"measure", in_strip(staged, measure)}});
}

/// Defines `lifts`, by which the strip's lines are multiplied, and stores the scales that undo
/// them.
///
/// Normal halves reach 28 binades below 2^14. With every line's largest element within 2^±47, the
/// product of two scales is a normal float, and IEEE arithmetic would neither overflow nor
/// underflow on the largest terms.
constexpr std::string_view choose_scales = R"(
    local float lifts[$strip];
    local int is_unfit;
    if (item == 0) is_unfit = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    int exponent = 0;
    if (item < $strip) {
      uint2 range = no_range;
      for (int chunk = 0; chunk < get_num_groups(1); ++chunk)
        range = widened(range, ranges[chunk * packed_lines + strip_start + item]);
      if (range.x != 0) {
        exponent = (int)(range.x >> 23) - 127;
        if (abs(exponent) > 47 || (int)((range.y + 1) >> 23) - 127 < exponent - 28) is_unfit = 1;
      }
      lifts[item] = as_float((127 + 14 - exponent) << 23);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < $strip && get_group_id(1) == 0)
      scales[strip_start + item] = is_unfit ? 0 : as_float((127 - 14 + exponent) << 23);
    if (is_unfit) return;
)";

std::string store_piece(staging const& staged, factor const& f) {
  const element_type type = staged.type();
  const int width = width_of(staged);
  const auto store = [&](std::string_view term, std::string_view raw) {
    return fmt::format("*(global {0}*)(factor_{1} + ({2}) * pitch_{1} + ({3})) = {4};\n",
                       codegen::raw_name(type, width), f.name, f.along_terms ? "line" : term,
                       f.along_terms ? term : "line", raw);
  };
  if (!staged.is_scaled()) return store("term", codegen::encoded(type, "pieces[turn]", width));
  const std::string lift =
      fmt::format("const float4 lifted = pieces[turn] * {};\nconst ushort4 high = {};\n",
                  f.along_terms ? "lifts[run]" : "vload4(0, lifts + along)",
                  codegen::encoded(type, "lifted", width));
  if (staged.parts() == 1) return lift + store("term", "high");
  const std::string rest =
      fmt::format("(lifted - {}) * 0x1p11f", codegen::decoded(type, "high", width));
  return lift + store("term + (term & -16)", "high") +
         store("term + (term & -16) + 16", codegen::encoded(type, rest, width));
}

}  // namespace

std::string packing_kernels(staging const& staged, std::string_view arguments,
                            std::string_view prologue) {
  if (!staged.factors()[0].is_packed && !staged.factors()[1].is_packed) return "";
  const auto kernel = [&](std::string_view name, std::string const& body) {
    return render(
        R"(
      kernel __attribute__((reqd_work_group_size($items, 1, 1)))
      void $name($arguments) {
        $prologue
        if (m == 0) return;
        const uint item = get_local_id(0) % $items;
        const index_t strip_start = (index_t)get_group_id(0) * $strip;
        $ranges
        $body
      })",
        {{"items", items},
         {"name", name},
         {"arguments", arguments},
         {"prologue", prologue},
         {"strip", strip},
         {"ranges", staged.is_scaled()
                        ? "global uint2* const ranges = (global uint2*)(scales + packed_lines);"
                        : ""},
         {"body", body}});
  };
  const std::string pack = in_strip(
      staged, [&](factor const& f) { return for_each_piece(staged, f, store_piece(staged, f)); });
  if (!staged.is_scaled()) return kernel("gemm_pack", pack);
  return R"(
    #define no_range (uint2)(0, UINT_MAX)
    static uint2 widened(const uint2 a, const uint2 b) { return (uint2)(max(a.x, b.x), min(a.y, b.y)); }
    )" + kernel("gemm_measure", measuring_body(staged)) +
         kernel("gemm_pack", render(choose_scales, {{"strip", strip}}) + pack);
}

}  // namespace atidlas::ops
