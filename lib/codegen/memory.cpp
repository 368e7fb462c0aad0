#include "codegen/memory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "codegen/addresses.hpp"
#include "codegen/bands.hpp"
#include "codegen/values.hpp"
#include "core/element_types.hpp"

namespace atidlas::codegen {
namespace {

using ir::stride_class;

bool is_contiguous(ir::operand const& o, position const& at) {
  return at.width > 1 && at.spacing == 1 && o.has_memory() && !needs_checks(o) &&
         o.strides == (at.across ? stride_class::across : stride_class::down);
}

ir::operand unchecked(ir::operand o) {
  o.view = core::unbounded(o.view);
  return o;
}

int raw_width(element_type type, int width) { return core::is_complex(type) ? 2 * width : width; }

std::string conjugated_if(core::view const& v, std::string const& value, int width) {
  return v.conjugated && core::is_complex(v.type) ? helper_call("conj", v.type, width, value)
                                                  : value;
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

/// The piece that lies `step` places along a position. It is an lvalue unless the operand needs
/// checks.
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
  if (!o.has_memory() && o.strides == stride_class::down && !at.across && at.width >= 8) {
    const auto distance = [&](int l) { return std::to_string(l * at.spacing); };
    return fmt::format("({} + {})", raw_element(o, slot, at),
                       vector_of(element_type::i64, at.width, distance));
  }
  const int piece = piece_width(o, at);
  if (piece == at.width) return fmt::format("({})", raw_piece(o, slot, at, 0));
  const bool is_strided = piece == 1 && o.has_memory() && !needs_checks(o);
  std::vector<std::string> pieces;
  for (int step = 0; step < at.width; step += piece) {
    const std::string one = raw_piece(o, slot, at, step);
    pieces.push_back(is_strided ? fmt::format("apart({}, {})", raw_name(type, 1), one) : one);
  }
  return fmt::format("(({})({}))", raw_name(type, at.width), fmt::join(pieces, ", "));
}

/// A vector of a banded operand is loaded whole, unless an edge of the band runs through it.
std::string checked_vector(ir::operand const& o, int slot, position const& at) {
  if (!needs_checks(o) || !is_contiguous(unchecked(o), at)) return raw_vector(o, slot, at);
  return fmt::format("({} ? {} : {})", is_as_stored(o, slot, area_of(at)),
                     raw_vector(unchecked(o), slot, at), raw_vector(o, slot, at));
}

/// Statements that write the vector `raw`.
std::string write_raw(ir::operand const& o, int slot, position const& at) {
  const element_type type = o.view.type;
  if (is_contiguous(o, at) && !o.aligned) {
    return fmt::format("write_unaligned({}, raw);\n", unaligned_run(o, slot, at));
  }
  std::string text;
  const int piece = piece_width(o, at);
  for (int step = 0; step < at.width; step += piece) {
    std::string value = lanes("raw", core::real_part(type), raw_width(type, step),
                              raw_width(type, piece), raw_width(type, at.width));
    const position one = advanced(at, step);
    if (o.view.diagonal == core::diagonal_kind::real) {
      value = fmt::format("({0})({1}.x, {2} == {3} ? 0 : {1}.y)", raw_name(type, 1), value, one.i,
                          one.j);
    }
    text += needs_checks(o) ? fmt::format("if {} {} = {};\n", stored_band(slot).holds(one),
                                          raw_element(unchecked(o), slot, one), value)
                            : fmt::format("{} = {};\n", raw_piece(o, slot, at, step), value);
  }
  return text;
}

std::string store_raw(ir::operand const& o, int slot, position const& at,
                      std::string const& value) {
  std::string writes = write_raw(o, slot, at);
  if (needs_checks(o) && is_contiguous(unchecked(o), at)) {
    writes = fmt::format("if {} {{\n{}}} else {{\n{}}}\n", is_as_stored(o, slot, area_of(at)),
                         write_raw(unchecked(o), slot, at), writes);
  }
  return fmt::format("{{\nconst {} raw = {};\n{}}}\n", raw_name(o.view.type, at.width),
                     encoded(o.view.type, conjugated_if(o.view, value, at.width), at.width),
                     writes);
}

/// The widest run of elements whose raw form is one vector.
int widest_run(element_type type, int width) { return std::min(width, 16 / raw_width(type, 1)); }

position run_at(position const& at, int step, int width) {
  const position first = advanced(at, step);
  return {first.i, first.j, width, at.across, at.spacing};
}

}  // namespace

position advanced(position const& at, int step) {
  step *= at.spacing;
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

std::string encoded(element_type type, std::string const& value, int width) {
  if (core::is_short_integer(type))
    return fmt::format("convert_{}({})", raw_name(type, width), value);
  switch (type) {
    case element_type::boolean:
      return fmt::format("convert_{}({} & 1)", raw_name(type, width), value);
    case element_type::f16: return helper_call("to_f16", type, width, value);
    case element_type::bf16: return helper_call("to_bf16", type, width, value);
    default: return core::is_complex(type) ? helper_call("to_pairs", type, width, value) : value;
  }
}

std::string decoded(element_type type, std::string const& raw, int width) {
  if (core::is_short_integer(type))
    return fmt::format("convert_{}({})", type_name(type, width), raw);
  switch (type) {
    case element_type::boolean:
      return fmt::format("(convert_{}({}) != 0)", type_name(type, width), raw);
    case element_type::f16: return helper_call("from_f16", type, width, raw);
    case element_type::bf16: return helper_call("from_bf16", type, width, raw);
    default: return core::is_complex(type) ? helper_call("from_pairs", type, width, raw) : raw;
  }
}

source::source(ir::kernel const& k, int slot, known part)
    : operand_(k.operands[slot]), slot_(slot), turned_(part == known::mirrored) {
  if (turned_ && operand_.view.outside == core::outside_band::conjugate_mirror) {
    operand_.view = conjugated(operand_.view);
  }
  if (part != known::nothing) operand_ = unchecked(operand_);
}

position source::in_memory(position const& at) const {
  return turned_ ? position{at.j, at.i, at.width, !at.across, at.spacing} : at;
}

std::string source::decoded(std::string const& raw, int width) const {
  return conjugated_if(operand_.view, codegen::decoded(type(), raw, width), width);
}

std::string source::load_raw(position const& at) const {
  return checked_vector(operand_, slot_, in_memory(at));
}

std::string source::load(position const& at) const {
  if (operand_.strides == stride_class::repeated && !in_memory(at).across) {
    return splat(decoded(load_raw({at.i, at.j}), 1), type(), at.width);
  }
  const int run = widest_run(type(), at.width);
  return vector_of(
      type(), at.width, [&](int step) { return decoded(load_raw(run_at(at, step, run)), run); },
      run);
}

std::string source::load(position const& at, element_type as) const {
  return convert(load(at), type(), as, at.width);
}

std::string source::prefetch(position const& at) const {
  // OpenCL's own prefetch() compiles to nothing in PoCL.
  return fmt::format(
      "#if defined(__x86_64__) || defined(__aarch64__)\n"
      "__builtin_prefetch((const void*)(size_t)(x{} + ({})));\n"
      "#endif\n",
      slot_, address(operand_, slot_, in_memory(at)));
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
