#include "ops/gemm/structure.hpp"

#include <fmt/core.h>

#include "codegen/addresses.hpp"
#include "codegen/values.hpp"
#include "ops/generator.hpp"

namespace atidlas::ops {

using codegen::known;

namespace {

/// The index of a row or column of blocks. Under a triangle those with the longest sums come first,
/// so that the device does not end up waiting for them.
std::string longest_first(ir::kernel const& k, int side, std::string const& index) {
  if (!is_lopsided(k, side)) return index;
  const auto [below, above] = codegen::stored_band(factor_slot(k, side));
  return side == 0
             ? fmt::format("{0} > {1} ? blocks_down - 1 - ({2}) : {2}", below, above, index)
             : fmt::format("{0} < {1} ? blocks_across - 1 - ({2}) : {2}", below, above, index);
}

}  // namespace

bool is_lopsided(ir::kernel const& k, int side) {
  core::view const& v = k.operands[factor_slot(k, side)].view;
  return core::is_banded(v) && !core::is_mirrored(v);
}

bool is_too_sparse_for_blocks(ir::kernel const& k) {
  if (k.visits_all() || k.reduces != ir::lines::none) return false;
  const auto [m, n, terms] = k.size;
  const double area = static_cast<double>(m) * static_cast<double>(n);
  return area > (core::breadth(k.visited, m) <= 32 ? 0x1p26 : 0x1p36);
}

std::string count_blocks(shape block) {
  return render(R"(
    const uint blocks_down = max((m + $rows - 1) / $rows, (index_t)1);
    const uint blocks_across = max((n + $cols - 1) / $cols, (index_t)1);)",
                {{"rows", block.rows}, {"cols", block.cols}});
}

std::string locate_block(ir::kernel const& k, shape block, int panel, std::string_view index,
                         std::string_view left) {
  return render(R"(
    const uint block = $index, panel_start = block / blocks_down / $panel * $panel;
    const uint panel_width = min(blocks_across - panel_start, (uint)$panel);
    const uint in_panel = block - panel_start * blocks_down;
    const index_t i0 = (index_t)($row) * $rows;
    const index_t j0 = $left + (index_t)($col) * $cols;)",
                {{"index", index},
                 {"left", left},
                 {"rows", block.rows},
                 {"cols", block.cols},
                 {"panel", is_lopsided(k, 0) ? "blocks_across" : std::to_string(panel)},
                 {"row", longest_first(k, 0, "in_panel / panel_width")},
                 {"col", longest_first(k, 1, "panel_start + in_panel % panel_width")}});
}

codegen::area block_at_origin(shape block) {
  return {"i0", "j0", codegen::plus("i0", static_cast<int>(block.rows) - 1),
          codegen::plus("j0", static_cast<int>(block.cols) - 1)};
}

std::string within_terms(ir::kernel const& k, codegen::area const& result, int depth,
                         std::string_view body) {
  const auto [first, end] = codegen::nonzero_terms(k, result, {"k_begin", "k_end"});
  if (first == "k_begin" && k.visits_all()) return std::string(body);
  return render(
      R"(
    const index_t first_term = min($first, k_end) / $depth * $depth;
    const index_t end_term = $is_visited ? clamp(($end + $depth - 1) / $depth * $depth, first_term, k_end) : first_term;
    {
      const index_t k_begin = first_term, k_end = end_term;
      $body
    })",
      {{"first", first},
       {"end", end},
       {"is_visited", k.visits_all() ? "true" : codegen::visited_band().touches(result)},
       {"depth", depth},
       {"body", body}});
}

std::string by_region(ir::kernel const& k, int slot, codegen::area const& a,
                      std::function<std::string(known)> const& read) {
  ir::operand const& o = k.operands[slot];
  if (!codegen::needs_checks(o)) return read(known::nothing);
  const auto branch = [&](codegen::area const& in_memory, known part) {
    return fmt::format("\nif {} {{\n{}\n}} else ", codegen::is_as_stored(o, slot, in_memory),
                       read(part));
  };
  return fmt::format("{}{}{{\n{}\n}}\n", branch(a, known::stored),
                     core::is_mirrored(o.view) ? branch(a.turned(), known::mirrored) : "",
                     read(known::nothing));
}

}  // namespace atidlas::ops
