#include "codegen/prologue.hpp"

#include <fmt/core.h>

#include "codegen/bands.hpp"
#include "core/element_types.hpp"
#include "ir/arguments.hpp"

namespace atidlas::codegen {
namespace {

constexpr std::string_view sizes =
    "const index_t m = numbers.m, n = numbers.n, k = numbers.k;\n"
    "const index_t extra0 = numbers.extra0, extra1 = numbers.extra1;\n";

/// From the first matrix to another, whose number is of the unsigned type `counter`. In a probe
/// launch all the numbers are 0.
std::string batch_offset(ir::operand const& o, std::size_t slot, std::string_view matrix,
                         std::string_view counter) {
  const std::size_t axes = core::outer_axes(o.view).size();
  std::string text =
      fmt::format("({}){} * numbers.batch_stride{}", axes > 0 ? "long" : "index_t", matrix, slot);
  for (std::size_t axis = 0; axis < axes; ++axis) {
    text += fmt::format(" + (long)(({0}){1} / max(({0})numbers.{2}{4}, ({0})1)) * numbers.{3}{4}",
                        counter, matrix, ir::period_names.at(axis), ir::carry_names.at(axis), slot);
  }
  return text;
}

std::string pointer_type(ir::operand const& o) {
  return fmt::format("global {}{}*", o.written ? "" : "const ", core::info(o.view.type).stored);
}

/// The pointer `from`, moved on by so many elements.
///
/// NVIDIA's compiler would add that number to every later index, in 64 bits, which makes four
/// instructions of an address's one. The templates of products and calls have pointers of their
/// own.
std::string moved(ir::kernel const& k, std::size_t slot, std::string_view from,
                  std::string_view elements) {
  ir::operand const& o = k.operands[slot];
  if (k.core >= 0 || k.wide_indices) return fmt::format("{}{} + ({})", from, slot, elements);
  return fmt::format("({})((global {}char*){}{} + opaque_long(({}) * {}L))", pointer_type(o),
                     o.written ? "" : "const ", from, slot, elements,
                     core::info(o.view.type).bytes);
}

}  // namespace

// A launch has under 2^32 work-groups, and a division in 32 bits is much the faster.
std::string prologue(ir::kernel const& k, std::string_view matrix) {
  std::string text(sizes);
  for (std::size_t slot = 0; slot < k.operands.size(); ++slot) {
    ir::operand const& o = k.operands[slot];
    const std::string start = k.batches > 1 ? batch_offset(o, slot, matrix, "uint") : "";
    if (o.has_memory()) {
      const std::string offset =
          fmt::format("numbers.offset{}{}{}", slot, start.empty() ? "" : " + ", start);
      text += fmt::format("x{} = {};\n", slot, moved(k, slot, "x", offset));
    } else if (k.batches > 1) {
      text += fmt::format("const long x{} = {};\n", slot, start);
    }
  }
  return text;
}

std::string spanning_prologue(ir::kernel const& k) {
  const std::string counter =
      fmt::format("typedef {} count_t;\n", k.wide_indices ? "ulong" : "uint");
  if (k.batches == 1) return counter + prologue(k) + "const index_t batches = 1;\n";
  std::string text = counter + std::string(sizes) + "const index_t batches = numbers.batches;\n";
  for (std::size_t slot = 0; slot < k.operands.size(); ++slot) {
    if (ir::operand const& o = k.operands[slot]; o.has_memory())
      text += fmt::format("{} const first_x{} = {};\n", pointer_type(o), slot,
                          moved(k, slot, "x", fmt::format("numbers.offset{}", slot)));
  }
  return text;
}

std::string enter_matrix(ir::kernel const& k, std::string_view matrix) {
  std::string text;
  for (std::size_t slot = 0; slot < k.operands.size() && k.batches > 1; ++slot) {
    ir::operand const& o = k.operands[slot];
    const std::string start = batch_offset(o, slot, grouped(std::string(matrix)), "count_t");
    text += o.has_memory() ? fmt::format("{} const x{} = {};\n", pointer_type(o), slot,
                                         moved(k, slot, "first_x", start))
                           : fmt::format("const long x{} = {};\n", slot, start);
  }
  return text;
}

}  // namespace atidlas::codegen
