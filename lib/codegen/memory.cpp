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

/// Relative to the view's offset, which the prologue has added to the pointer.
std::string address(ir::operand const& o, int slot, position const& at) {
  std::string down = fmt::format("{} * numbers.row_stride{}", grouped(at.i), slot);
  std::string across = fmt::format("{} * numbers.col_stride{}", grouped(at.j), slot);
  if (o.strides == stride_class::down) down = grouped(at.i);
  if (o.strides == stride_class::across) across = grouped(at.j);
  if (o.same_columns) return o.strides == stride_class::repeated ? "0" : down;
  return o.strides == stride_class::repeated ? across : down + " + " + across;
}

bool is_contiguous(ir::operand const& o, position const& at) {
  return at.width > 1 && o.has_memory() && !core::is_banded(o.view) &&
         o.strides == (at.across ? stride_class::across : stride_class::down);
}

int raw_width(element_type type, int width) { return core::is_complex(type) ? 2 * width : width; }

std::string encoded(core::view const& v, std::string const& value, int width) {
  switch (v.type) {
    case element_type::boolean:
      return fmt::format("convert_{}({} & 1)", raw_name(v.type, width), value);
    case element_type::u8: return fmt::format("convert_{}({})", raw_name(v.type, width), value);
    case element_type::f16: return helper_call("to_f16", v.type, width, value);
    case element_type::bf16: return helper_call("to_bf16", v.type, width, value);
    default: break;
  }
  if (!core::is_complex(v.type)) return value;
  return helper_call("to_pairs", v.type, width,
                     v.conjugated ? helper_call("conj", v.type, width, value) : value);
}

std::string raw_element(ir::operand const& o, int slot, position const& at) {
  if (!o.has_memory()) return fmt::format("(long)({})", address(o, slot, at));
  std::string element = fmt::format("x{}[{}]", slot, address(o, slot, at));
  if (!core::is_banded(o.view)) return element;
  return fmt::format(
      "({0} - {1} <= numbers.below{2} && {1} - {0} <= numbers.above{2} ? {3} : ({4})(0))",
      grouped(at.i), grouped(at.j), slot, element, raw_name(o.view.type, 1));
}

/// The pointer to the element at `at`, as one to `pointee`.
std::string pointer(ir::operand const& o, int slot, position const& at, std::string_view pointee) {
  return fmt::format("(global {}{}*)(x{} + ({}))", o.written ? "" : "const ", pointee, slot,
                     address(o, slot, at));
}

/// The arguments of the macros in `unaligned_access`.
std::string unaligned_run(ir::operand const& o, int slot, position const& at) {
  const std::string component = raw_name(core::real_part(o.view.type), 1);
  return fmt::format("{}, {}, {}", component, raw_width(o.view.type, at.width),
                     pointer(o, slot, at, component));
}

/// How many of the elements at `at` one plain access moves.
int piece_width(ir::operand const& o, position const& at) {
  return is_contiguous(o, at) ? std::min(at.width, alignment_of(o)) : 1;
}

/// The piece that lies `step` places along a position. It is an lvalue unless the view is banded.
std::string raw_piece(ir::operand const& o, int slot, position const& at, int step) {
  const int width = piece_width(o, at);
  if (width == 1) return raw_element(o, slot, advanced(at, step));
  return fmt::format("*{}", pointer(o, slot, advanced(at, step), raw_name(o.view.type, width)));
}

std::string raw_vector(ir::operand const& o, int slot, position const& at) {
  const element_type type = o.view.type;
  if (is_contiguous(o, at) && !o.aligned) {
    return fmt::format("read_unaligned({})", unaligned_run(o, slot, at));
  }
  const int piece = piece_width(o, at);
  std::string pieces = raw_piece(o, slot, at, 0);
  if (piece == at.width) return "(" + pieces + ")";
  for (int step = piece; step < at.width; step += piece)
    pieces += ", " + raw_piece(o, slot, at, step);
  return fmt::format("(({})({}))", raw_name(type, at.width), pieces);
}

std::string store_raw(ir::operand const& o, int slot, position const& at,
                      std::string const& value) {
  const element_type type = o.view.type;
  std::string text = fmt::format("{{\nconst {} raw = {};\n", raw_name(type, at.width),
                                 encoded(o.view, value, at.width));
  if (is_contiguous(o, at) && !o.aligned) {
    return text + fmt::format("write_unaligned({}, raw);\n}}\n", unaligned_run(o, slot, at));
  }
  const int piece = piece_width(o, at);
  for (int step = 0; step < at.width; step += piece) {
    text += fmt::format("{} = {};\n", raw_piece(o, slot, at, step),
                        lanes("raw", core::real_part(type), raw_width(type, step),
                              raw_width(type, piece), raw_width(type, at.width)));
  }
  return text + "}\n";
}

/// The widest run of elements whose raw form is one vector.
int widest_run(element_type type, int width) { return std::min(width, 16 / raw_width(type, 1)); }

position run_at(position const& at, int step, int width) {
  const position first = advanced(at, step);
  return {first.i, first.j, width, at.across};
}

}  // namespace

position advanced(position const& at, int step) {
  return at.across ? position{at.i, plus(at.j, step)} : position{plus(at.i, step), at.j};
}

int alignment_of(ir::operand const& o) {
  return o.aligned ? ir::alignment_bytes / core::info(o.view.type).bytes : 1;
}

std::string raw_name(element_type type, int width) {
  const std::string_view name = core::info(core::real_part(type)).stored;
  const int count = raw_width(type, width);
  return count == 1 ? std::string(name) : fmt::format("{}{}", name, count);
}

std::string decoded(core::view const& v, std::string const& raw, int width) {
  switch (v.type) {
    case element_type::boolean:
      return fmt::format("(convert_{}({}) != 0)", type_name(v.type, width), raw);
    case element_type::u8: return fmt::format("convert_{}({})", type_name(v.type, width), raw);
    case element_type::f16: return helper_call("from_f16", v.type, width, raw);
    case element_type::bf16: return helper_call("from_bf16", v.type, width, raw);
    default: break;
  }
  if (!core::is_complex(v.type)) return raw;
  const std::string value = helper_call("from_pairs", v.type, width, raw);
  return v.conjugated ? helper_call("conj", v.type, width, value) : value;
}

std::string load_raw(ir::kernel const& k, int slot, position const& at) {
  return raw_vector(k.operands[slot], slot, at);
}

std::string load(ir::kernel const& k, int slot, position const& at) {
  ir::operand const& o = k.operands[slot];
  const element_type type = o.view.type;
  if (o.strides == stride_class::repeated && !at.across) {
    return splat(decoded(o.view, raw_vector(o, slot, {at.i, at.j}), 1), type, at.width);
  }
  const int run = widest_run(type, at.width);
  return vector_of(
      type, at.width,
      [&](int step) { return decoded(o.view, raw_vector(o, slot, run_at(at, step, run)), run); },
      run);
}

std::string prefetch(ir::kernel const& k, int slot, position const& at) {
  // OpenCL's own prefetch() compiles to nothing in PoCL.
  return fmt::format(
      "#if defined(__x86_64__) || defined(__aarch64__)\n"
      "__builtin_prefetch((const void*)(size_t)(x{} + ({})));\n"
      "#endif\n",
      slot, address(k.operands[slot], slot, at));
}

std::string store(ir::kernel const& k, int slot, position const& at, std::string_view value) {
  ir::operand const& o = k.operands[slot];
  const int run = widest_run(o.view.type, at.width);
  std::string text;
  for (int step = 0; step < at.width; step += run) {
    text +=
        store_raw(o, slot, run_at(at, step, run), lanes(value, o.view.type, step, run, at.width));
  }
  return text;
}

}  // namespace atidlas::codegen
