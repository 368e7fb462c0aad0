#include "codegen/bands.hpp"

#include <fmt/core.h>

#include "codegen/evaluation.hpp"
#include "codegen/memory.hpp"
#include "codegen/values.hpp"

namespace atidlas::codegen {

std::string grouped(std::string const& text) {
  return text.find(' ') == std::string::npos ? text : "(" + text + ")";
}

area area_of(position const& at) {
  const position last = advanced(at, at.width - 1);
  return {at.i, at.j, last.i, last.j};
}

std::string band_text::covers(area const& a) const {
  return fmt::format("({} - {} <= {} && {} - {} <= {})", a.last_i, grouped(a.j), below, a.last_j,
                     grouped(a.i), above);
}

std::string band_text::touches(area const& a) const {
  return covers({a.last_i, a.last_j, a.i, a.j});
}

std::string band_text::first_col(std::string const& i) const {
  return fmt::format("({} - {})", i, below);
}

std::string band_text::end_col(std::string const& i) const {
  return fmt::format("({} + {} + 1)", i, above);
}

std::string band_text::masked(std::string_view value, std::string_view outside, element_type type,
                              position const& at) const {
  if (at.width == 1) return fmt::format("({} ? {} : {})", holds(at), value, outside);
  const auto lanes_from = [&](std::string const& index) {
    return fmt::format(
        "{} >= (int)clamp({} - {}, (index_t)0, (index_t){})",
        vector_of(element_type::i32, at.width, [](int l) { return std::to_string(l); }), index,
        grouped(at.across ? at.j : at.i), at.width);
  };
  const std::string mask =
      fmt::format("(({}) & ~({}))", lanes_from(at.across ? first_col(at.i) : first_row(at.j)),
                  lanes_from(at.across ? end_col(at.i) : end_row(at.j)));
  return fmt::format("({} ? {} : ({}))", holds(at), value,
                     apply_operator(ir::op::where, type, at.width, mask, value, outside));
}

band_text visited_band() { return {"numbers.below", "numbers.above"}; }

band_text stored_band(int slot) {
  return {fmt::format("numbers.below{}", slot), fmt::format("numbers.above{}", slot)};
}

band_text nonzero_band(ir::operand const& o, int slot) {
  const auto [below, above] = stored_band(slot);
  const auto wider = [](std::string const& a, std::string const& b) {
    return fmt::format("max({}, {})", a, b);
  };
  if (core::is_mirrored(o.view)) return {wider(below, above), wider(below, above)};
  if (o.view.diagonal != core::diagonal_kind::unit) return {below, above};
  return {wider(below, "(index_t)0"), wider(above, "(index_t)0")};
}

term_range nonzero_terms(ir::kernel const& k, area const& result, term_range all) {
  for (const int side : {0, 1}) {
    const int slot = k.code[k.core].inputs.at(side);
    if (!core::is_banded(k.operands[slot].view)) continue;
    const band_text band = nonzero_band(k.operands[slot], slot);
    all = {fmt::format("max({}, {})", all.first,
                       side == 0 ? band.first_col(result.i) : band.first_row(result.j)),
           fmt::format("min({}, {})", all.end,
                       side == 0 ? band.end_col(result.last_i) : band.end_row(result.last_j))};
  }
  return all;
}

std::string is_as_stored(ir::operand const& o, int slot, area const& a) {
  std::string covered = stored_band(slot).covers(a);
  if (o.view.diagonal != core::diagonal_kind::real) return covered;
  return fmt::format("({} && !{})", covered, band_text{"0", "0"}.touches(a));
}

}  // namespace atidlas::codegen
