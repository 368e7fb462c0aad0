#include "ops/gemm/nvidia/warp_operand.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "codegen/memory.hpp"
#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "ops/generator.hpp"
#include "ops/shared/ptx.hpp"

namespace atidlas::ops::nvidia {
namespace {

/// The bytes of one run that are read at once, beside those of the next runs.
int grain(int element_bytes, bool along_terms) {
  if (element_bytes == 2) return 16;
  return element_bytes == 16 && along_terms ? 64 : 32;
}

}  // namespace

warp_operand::warp_operand(staging const& staged, int side, gemm_mma::parameters const& p,
                           int items, int offset)
    : staged_(&staged),
      factor_(staged.factors().at(side)),
      is_a_(side == 0),
      items_(items),
      offset_(offset),
      tile_(is_a_ ? p.tile_rows : p.tile_cols),
      depth_(p.block_depth * staged.parts()),
      element_bytes_(core::info(staged.type()).bytes),
      width_(factor_.is_aligned ? ir::alignment_bytes / element_bytes_ : 1),
      pieces_((factor_.along_terms ? depth_
               : is_a_             ? p.block_rows
                                   : p.block_cols) /
              width_),
      runs_(!factor_.along_terms ? depth_
            : is_a_              ? p.block_rows
                                 : p.block_cols) {}

std::string warp_operand::with_names(std::string_view pattern) const {
  return render(
      pattern,
      {{"x", factor_.name},
       {"extent", factor_.extent},
       {"first", is_a_ ? "i0" : "j0"},
       {"T", core::info(staged_->type()).stored},
       {"line", factor_.along_terms ? "run" : "along"},
       {"term", factor_.along_terms ? "along" : "run"},
       {"line_step", factor_.along_terms ? fmt::format("pitch_{}", factor_.name) : "1"},
       {"term_step", factor_.along_terms ? "1" : fmt::format("pitch_{}", factor_.name)},
       {"end", staged_->parts() == 1 ? "k_end" : "(k_end + 15) / 16 * 32"},
       {"parts", staged_->parts()},
       {"depth", depth_},
       {"items", items_},
       {"turns", core::divide_up(std::int64_t{pieces_} * runs_, items_)},
       {"pieces", pieces_},
       {"width", width_},
       {"runs", runs_},
       {"offset", offset_},
       {"place", factor_.along_terms ? swizzled("run", "along") : swizzled("along", "run")},
       {"piece_bytes", width_ * element_bytes_},
       {"cache", width_ * element_bytes_ == 16 ? "cg" : "ca"}});
}

std::string warp_operand::start() const {
  return with_names(R"(
    global const $T* from_$x;
    index_t lines_left_$x, terms_left_$x;
    int to_$x;
    {
      const int along = item % $pieces * $width, run = item / $pieces;
      const index_t line = $first + $line, term = k_begin * $parts + $term;
      from_$x = factor_$x + line * $line_step + term * $term_step;
      lines_left_$x = $extent - line;
      terms_left_$x = $end - term;
      to_$x = $place;
    }
    )");
}

// Of the items and the pieces in a run, one divides the other. So each turn's piece is at a
// constant distance from the first.
std::string warp_operand::fetch() const {
  const std::string copy = ptx(
      "cp.async.$cache.shared.global.L2::128B [%0], [%1], $piece_bytes, %2;", {},
      R"("r"(k_tiles + writing + $offset + joined(to_$x, $place)), "l"(from_$x + run * pitch_$x + along), "r"(size))");
  return with_names(fmt::format(R"(
    #pragma unroll
    for (int turn = 0; turn < $turns; ++turn) {{
      const int along = turn * $items % $pieces * $width, run = turn * $items / $pieces;
      const int size = $line < lines_left_$x && $term < terms_left_$x ? $piece_bytes : 0;
      if (item < $pieces * $runs) {}
    }}
    from_$x += $depth * $term_step;
    terms_left_$x -= $depth;
    )",
                                copy));
}

// Swizzling distributes over the parts of an address that have no bits in common. So an item's own
// part is swizzled once, and `joined` to constants; that leaves few addresses to keep in registers.
std::string warp_operand::swizzled(std::string const& line, std::string const& term) const {
  const int unit = grain(element_bytes_, factor_.along_terms);
  return fmt::format("(({0}) * {2} + ({1}) * {3} ^ ({0}) / {4} % {5} * {6})",
                     factor_.along_terms ? line : term, factor_.along_terms ? term : line,
                     run_bytes(), element_bytes_, std::max(128 / run_bytes(), 1),
                     std::min(run_bytes(), 128) / unit, unit);
}

// Sixteen lines of a step are four quarters, with a register for each. B's are in the order of an
// instruction's first operand, and A's in that of two second operands.
std::string warp_operand::load_fragments(std::string_view array, int term) const {
  const std::string warp = is_a_ ? "warp_row + " : "warp_col + ";
  const std::string lines_on = is_a_ ? "quarter / 2 * 8" : "quarter % 2 * 8";
  const std::string half = is_a_ ? "quarter % 2" : "quarter / 2";
  const auto address = [&](std::string const& own, std::string const& step) {
    return fmt::format("reading + {} + joined({}, {})", offset_, own, step);
  };
  std::string load;
  if (element_bytes_ == 2) {
    // Each lane names one run of one quarter.
    const std::string own = factor_.along_terms
                                ? swizzled(warp + lines_on + " + lane % 8", half + " * 8")
                                : swizzled(warp + lines_on, half + " * 8 + lane % 8");
    load = "const int quarter = lane / 8;\n" +
           ptx(fmt::format("ldmatrix.sync.aligned.m8n8.x4{}.shared.b16 {}, [%4];",
                           factor_.along_terms ? "" : ".trans", registers(0, 4)),
               operands("=r", fmt::format("{}[t]", array), "0", 4),
               fmt::format(R"("r"(k_tiles + {}))",
                           address(own, swizzled("t * 16", std::to_string(term)))));
  } else {
    const std::string raw = fmt::format(
        "*(local const {}*)((local char*)memory + {})", core::info(staged_->type()).stored,
        address(swizzled(warp + "lane / 4", "lane % 4"),
                swizzled("t * 16 + " + lines_on, fmt::format("{} + {} * 4", term, half))));
    load = fmt::format(
        "#pragma unroll\nfor (int quarter = 0; quarter < 4; ++quarter) {}[t][quarter] = {};\n",
        array,
        factor_.is_packed ? codegen::decoded(staged_->type(), raw, 1)
                          : codegen::source(staged_->kernel(), factor_.slot).decoded(raw, 1));
  }
  return fmt::format("{0} {1}[{2}][4];\n#pragma unroll\nfor (int t = 0; t < {2}; ++t) {{\n{3}}}\n",
                     element_bytes_ == 2 ? "uint" : codegen::type_name(staged_->type()), array,
                     tile_ / 16, load);
}

}  // namespace atidlas::ops::nvidia
