#include "codegen/memory.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "codegen/values.hpp"
#include "core/element_types.hpp"

namespace atidlas::codegen {
namespace {

using ir::stride_class;

std::string grouped(std::string const& text) {
  return text.find(' ') == std::string::npos ? text : "(" + text + ")";
}

/// The single element that is `step` places along a position.
position advanced(position const& at, int step) {
  return at.across ? position{at.i, plus(at.j, step)} : position{plus(at.i, step), at.j};
}

/// Relative to the view's offset, which the prologue has added to the pointer.
std::string address(ir::operand const& o, int slot, position const& at) {
  std::string down = fmt::format("{} * numbers.row_stride{}", grouped(at.i), slot);
  std::string across = fmt::format("{} * numbers.col_stride{}", grouped(at.j), slot);
  if (o.strides == stride_class::repeated) return across;
  if (o.strides == stride_class::down) down = grouped(at.i);
  if (o.strides == stride_class::across) across = grouped(at.j);
  return down + " + " + across;
}

bool is_contiguous(ir::operand const& o, position const& at) {
  return !o.is_index && !core::is_banded(o.view) &&
         o.strides == (at.across ? stride_class::across : stride_class::down);
}

std::string load_element(ir::operand const& o, int slot, position const& at) {
  if (o.is_index) return fmt::format("(long)({})", address(o, slot, at));
  std::string element = fmt::format("x{}[{}]", slot, address(o, slot, at));
  if (!core::is_banded(o.view)) return element;
  return fmt::format("({0} - {1} <= numbers.below{2} && {1} - {0} <= numbers.above{2} ? {3} : 0)",
                     grouped(at.i), grouped(at.j), slot, element);
}

/// The aligned vector of `width` that lies `step` places along a position, as an lvalue.
std::string aligned_vector(ir::operand const& o, int slot, position const& at, int step,
                           int width) {
  return fmt::format("(*(global {}{}*)(x{} + ({})))", slot == 0 ? "" : "const ",
                     type_name(o.view.type, width), slot, address(o, slot, advanced(at, step)));
}

}  // namespace

int alignment_of(ir::operand const& o) {
  return o.aligned ? ir::alignment_bytes / core::info(o.view.type).bytes : 1;
}

std::string load(ir::kernel const& k, int slot, position const& at) {
  ir::operand const& o = k.operands[slot];
  const element_type type = o.view.type;
  if (at.width > 1 && is_contiguous(o, at)) {
    if (!o.aligned)
      return fmt::format("vload{}(0, x{} + ({}))", at.width, slot, address(o, slot, at));
    const int piece = std::min(at.width, alignment_of(o));
    return vector_of(
        type, at.width, [&](int step) { return aligned_vector(o, slot, at, step, piece); }, piece);
  }
  if (o.strides == stride_class::repeated && !at.across && !core::is_banded(o.view)) {
    return splat(load_element(o, slot, at), type, at.width);
  }
  return vector_of(type, at.width,
                   [&](int step) { return load_element(o, slot, advanced(at, step)); });
}

std::string prefetch(ir::kernel const& k, int slot, position const& at) {
  // OpenCL's own prefetch() compiles to nothing in PoCL.
  return fmt::format(
      "#if defined(__x86_64__) || defined(__aarch64__)\n"
      "__builtin_prefetch((const void*)(size_t)(x{} + ({})));\n"
      "#endif\n",
      slot, address(k.operands[slot], slot, at));
}

std::string store(ir::kernel const& k, position const& at, std::string_view value) {
  ir::operand const& o = k.operands[0];
  const bool contiguous = at.width > 1 && is_contiguous(o, at);
  if (contiguous && !o.aligned) {
    return fmt::format("vstore{}({}, 0, x0 + ({}));\n", at.width, value, address(o, 0, at));
  }
  const int piece = contiguous ? std::min(at.width, alignment_of(o)) : 1;
  std::string text;
  for (int step = 0; step < at.width; step += piece) {
    text += fmt::format("{} = {};\n",
                        contiguous ? aligned_vector(o, 0, at, step, piece)
                                   : fmt::format("x0[{}]", address(o, 0, advanced(at, step))),
                        lanes(value, step, piece, at.width));
  }
  return text;
}

}  // namespace atidlas::codegen
