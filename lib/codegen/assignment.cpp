#include "codegen/assignment.hpp"

#include <fmt/core.h>

#include <array>

#include "codegen/memory.hpp"
#include "codegen/render.hpp"
#include "codegen/values.hpp"
#include "core/element_types.hpp"

namespace atidlas::codegen {
namespace {

using ir::op;

/// The variable that holds an instruction's value, converted to `type`.
std::string value_as(ir::kernel const& k, int index, element_type type, int width) {
  ir::instruction const& step = k.code[index];
  return convert(fmt::format("v{}", index), ir::result_type(step.code, step.type), type, width);
}

/// In PoCL 3.1, one float of 2^23 or more in a vector spoils sin, cos and tan of its small
/// neighbours. Vectors that come anywhere near that go lane by lane.
std::string guard_large_arguments(std::string_view whole, std::string_view pattern,
                                  std::string const& argument, int width) {
  const std::string by_lanes = vector_of(element_type::f32, width, [&](int l) {
    return render(pattern, {{"a", lane(argument, l, width)}});
  });
  return fmt::format("all(fabs({}) < 0x1p20f) ? {} : {}", argument, whole, by_lanes);
}

std::string apply_operator(ir::kernel const& k, ir::instruction const& step, int width) {
  ir::operator_info const& row = ir::info(step.code);
  std::array<std::string, 3> inputs;
  for (int i = 0; i < row.arity; ++i)
    inputs.at(i) = value_as(k, step.inputs.at(i), step.type, width);
  if (step.code == op::where) {
    const std::string mask = value_as(k, step.inputs[0], element_type::boolean, width);
    inputs[0] = to_condition(mask, step.type, width);
  }
  const bool special = !core::info(step.type).floating && !row.integer_pattern.empty();
  const std::string text = render(special ? row.integer_pattern : row.pattern,
                                  {{"a", inputs[0]},
                                   {"b", inputs[1]},
                                   {"c", inputs[2]},
                                   {"T", type_name(step.type, width)},
                                   {"F", step.type == element_type::f32 ? "_F" : ""}});
  if (row.periodic && step.type == element_type::f32 && width > 1) {
    return guard_large_arguments(text, row.pattern, inputs[0], width);
  }
  return row.yields_mask ? to_mask(text, step.type, width) : text;
}

}  // namespace

std::string assignment(ir::kernel const& k, position const& at, std::string_view product,
                       std::map<int, std::string> const& loaded) {
  const auto value = [&](ir::instruction const& step) {
    const int slot = step.inputs[0];
    switch (step.code) {
      case op::array:
      case op::row_index: return loaded.contains(slot) ? loaded.at(slot) : load(k, slot, at);
      case op::scalar: return splat(fmt::format("numbers.scalar{}", slot), step.type, at.width);
      case op::scaled_target:
        return fmt::format("numbers.scalar{0} == 0 ? ({1})(0) : numbers.scalar{0} * {2}", slot,
                           type_name(step.type, at.width), load(k, step.inputs[1], at));
      case op::product: return std::string(product);
      default: return apply_operator(k, step, at.width);
    }
  };

  std::string text = "{\n";
  for (int index = 0; ir::instruction const& step : k.code) {
    text += fmt::format("const {} v{} = {};\n",
                        type_name(ir::result_type(step.code, step.type), at.width), index++,
                        value(step));
  }
  const element_type stored = k.operands[0].view.type;
  text += fmt::format("const {} stored = {};\n", type_name(stored, at.width),
                      value_as(k, static_cast<int>(k.code.size()) - 1, stored, at.width));
  return text + store(k, at, "stored") + "}";
}

}  // namespace atidlas::codegen
