#include "codegen/addresses.hpp"

#include <fmt/core.h>

#include "codegen/bands.hpp"
#include "codegen/helpers.hpp"
#include "codegen/render.hpp"
#include "core/element_types.hpp"

namespace atidlas::codegen {
namespace {

using core::diagonal_kind;
using core::outside_band;
using ir::stride_class;

std::string_view raw_one(element_type type) {
  if (type == element_type::f16) return "0x3c00";
  if (type == element_type::bf16) return "0x3f80";
  return core::is_complex(type) ? "1, 0" : "1";
}

std::string element_reader(ir::operand const& o, int slot) {
  core::view const& v = o.view;
  const std::string_view raw = core::info(v.type).stored;
  const std::string unit =
      v.diagonal == diagonal_kind::unit
          ? fmt::format("if (row == col && !{}) return ({})({});",
                        stored_band(slot).holds({"0", "0"}), raw, raw_one(v.type))
          : "";
  const std::string place =
      core::is_mirrored(v) ? fmt::format(
                                 "const bool turned = !{};\n"
                                 "const index_t i = turned ? col : row, j = turned ? row : col;",
                                 stored_band(slot).holds({"row", "col"}))
                           : "const index_t i = row, j = col;";
  return render(
      R"(
    $inlined $raw element$slot(const numbers_t numbers, global const $raw* x, const index_t row, const index_t col) {
      $unit
      $place
      $raw value = $is_stored ? x[$address] : ($raw)(0);
      $conjugate
      $real
      return value;
    }
    )",
      {{"inlined", inlined},
       {"raw", raw},
       {"slot", slot},
       {"unit", unit},
       {"place", place},
       {"is_stored", stored_band(slot).holds({"i", "j"})},
       {"address", address(o, slot, {"i", "j"})},
       {"conjugate",
        v.outside == outside_band::conjugate_mirror ? "if (turned) value.y = -value.y;" : ""},
       {"real", v.diagonal == diagonal_kind::real ? "if (i == j) value.y = 0;" : ""}});
}

}  // namespace

std::string address(ir::operand const& o, int slot, position const& at) {
  const std::string i = grouped(at.i);
  const std::string j = grouped(at.j);
  const std::string down =
      o.strides == stride_class::down ? i : fmt::format("{} * numbers.row_stride{}", i, slot);
  std::string across =
      o.strides == stride_class::across ? j : fmt::format("{} * numbers.col_stride{}", j, slot);
  if (core::is_packed(o.view)) {
    across += fmt::format(" + {0} * ({0} - 1) / 2 * numbers.growth{1}",
                          o.view.col_growth != 0 ? j : i, slot);
  }
  if (o.same_columns) return o.strides == stride_class::repeated ? "0" : down;
  return o.strides == stride_class::repeated ? across : down + " + " + across;
}

bool needs_checks(ir::operand const& o) {
  return core::is_banded(o.view) && o.view.outside != outside_band::stored_zeros;
}

std::string raw_element(ir::operand const& o, int slot, position const& at) {
  if (!o.has_memory()) {
    const std::string start = o.view.size.batches > 1 ? fmt::format("x{} + ", slot) : "";
    return fmt::format("(long)({}{})", start, address(o, slot, at));
  }
  if (!needs_checks(o)) return fmt::format("x{}[{}]", slot, address(o, slot, at));
  return fmt::format("element{0}(numbers, x{0}, {1}, {2})", slot, at.i, at.j);
}

std::string element_readers(ir::kernel const& k) {
  std::string text;
  for (int slot = 0; ir::operand const& o : k.operands) {
    if (needs_checks(o)) text += element_reader(o, slot);
    ++slot;
  }
  return text;
}

}  // namespace atidlas::codegen
