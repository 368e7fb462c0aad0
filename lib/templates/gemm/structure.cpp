#include "templates/gemm/structure.hpp"

#include <fmt/core.h>

#include "codegen/addresses.hpp"
#include "codegen/render.hpp"

namespace atidlas::templates {

using codegen::known;

bool is_lopsided(ir::kernel const& k, int side) {
  core::view const& v = k.operands[factor_slot(k, side)].view;
  return core::is_banded(v) && !core::is_mirrored(v);
}

term_range nonzero_terms(ir::kernel const& k, codegen::area const& result, term_range all) {
  for (const int side : {0, 1}) {
    const int slot = factor_slot(k, side);
    if (!core::is_banded(k.operands[slot].view)) continue;
    const codegen::band_text band = codegen::nonzero_band(k.operands[slot], slot);
    all = {fmt::format("max({}, {})", all.first,
                       side == 0 ? band.first_col(result.i) : band.first_row(result.j)),
           fmt::format("min({}, {})", all.end,
                       side == 0 ? band.end_col(result.last_i) : band.end_row(result.last_j))};
  }
  return all;
}

std::string within_terms(ir::kernel const& k, codegen::area const& result, int depth,
                         std::string_view body) {
  const auto [first, end] = nonzero_terms(k, result, {"k_begin", "k_end"});
  if (first == "k_begin" && k.visits_all()) return std::string(body);
  return codegen::render(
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

}  // namespace atidlas::templates
