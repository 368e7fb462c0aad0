#include "codegen/evaluation.hpp"

#include <fmt/core.h>

#include <atidlas/detail/definition.hpp>
#include <vector>

#include "codegen/bands.hpp"
#include "codegen/memory.hpp"
#include "codegen/render.hpp"
#include "codegen/user_functions.hpp"
#include "codegen/values.hpp"
#include "core/element_types.hpp"
#include "ir/arguments.hpp"

// The recursion is over one kernel's instructions, so its depth is bounded.
// NOLINTBEGIN(misc-no-recursion)

namespace atidlas::codegen {
namespace {

using ir::op;

element_type input_type(ir::instruction const& step, int position) {
  if (step.code == op::function) return step.custom->types[position];
  if (step.code == op::random) return element_type::i64;
  return step.code == op::where && position == 0 ? element_type::boolean : step.type;
}

}  // namespace

std::string apply_operator(op code, element_type type, int width, std::string_view a,
                           std::string_view b, std::string_view c) {
  ir::operator_info const& row = ir::info(code);
  const bool for_integers = !core::is_floating(type) && !row.integer_pattern.empty();
  const std::string text =
      render(core::is_complex(type) ? row.complex_pattern
             : for_integers         ? row.integer_pattern
                                    : row.pattern,
             {{"a", code == op::where ? to_condition(a, type, width) : std::string(a)},
              {"b", b},
              {"c", c},
              {"T", type_name(type, width)}});
  return row.result == ir::yields::mask ? to_mask(text, type, width) : text;
}

void evaluation::give_loads(std::span<const std::string> loaded) {
  for (std::size_t index = 0; index < k_->code.size() && !loaded.empty(); ++index) {
    if (k_->code[index].code != op::array) continue;
    if (!loaded.front().empty()) give(static_cast<int>(index), loaded.front());
    loaded = loaded.subspan(1);
  }
}

std::string evaluation::value(int instruction, element_type type) {
  ir::instruction const& step = k_->code[instruction];
  if (declared_.insert(instruction).second) {
    const std::string computed = given_.contains(instruction) ? given_[instruction] : compute(step);
    text_ += fmt::format("const {} v{} = {};\n", type_name(step.result(), at_.width), instruction,
                         computed);
  }
  return convert(fmt::format("v{}", instruction), step.result(), type, at_.width);
}

std::string evaluation::summand(int instruction, element_type type) {
  const std::string all = value(instruction, type);
  return k_->visits_all() ? all : visited_band().masked(all, type, at_);
}

std::string evaluation::compute(ir::instruction const& step) {
  switch (step.code) {
    case op::array:
    case op::index: return source(*k_, step.inputs[0]).load(at_);
    case op::scalar:
      return splat(fmt::format("numbers.scalar{}", step.inputs[0]), step.type, at_.width);
    case op::take_row:
    case op::take_col: return take(step);
    case op::scale_or_skip: return scale_or_skip(step);
    default: break;
  }
  std::vector<std::string> inputs(step.count);
  for (int i = 0; i < step.count; ++i) inputs[i] = value(step.inputs[i], input_type(step, i));
  if (step.code == op::function) return user_call(*k_, *step.custom, at_.width, inputs);
  inputs.resize(3);
  return apply_operator(step.code, step.type, at_.width, inputs[0], inputs[1], inputs[2]);
}

// Indices of rows vary only down a column, and those of columns only along a row. So a vector that
// lies the other way has one index, and is loaded whole.
std::string evaluation::take(ir::instruction const& step) {
  const int slot = step.inputs[0];
  const bool of_rows = step.code == op::take_row;
  const std::string indices = value(step.inputs[1], element_type::i64);
  const std::int64_t check = ir::checks_before(*k_, &step - k_->code.data());
  const auto checked = [&](position where, int l) {
    const std::string index = lane(indices, element_type::i64, l, at_.width);
    (of_rows ? where.i : where.j) = index;
    return fmt::format("(in_range(fault + numbers.record + {}, {}, numbers.{}{}) ? {} : {})", check,
                       index, of_rows ? "rows" : "cols", slot, source(*k_, slot).load(where),
                       zero(step.type, where.width));
  };
  if (of_rows == at_.across) return checked(at_, 0);
  return from_lanes(step.type, at_.width, [&](int l) { return checked(advanced(at_, l), l); });
}

std::string evaluation::scale_or_skip(ir::instruction const& step) {
  const int width = at_.width;
  const std::string beta = value(step.inputs[0], step.type);
  const int scaled = step.inputs[1];
  ir::instruction const& source = k_->code[scaled];
  // The load is inside the branch, unless something else has needed it.
  const bool is_unread =
      source.code == op::array && !declared_.contains(scaled) && !given_.contains(scaled);
  const std::string target = is_unread ? compute(source) : value(scaled, step.type);
  return fmt::format(
      "{} ? {} : {}", convert(lane(beta, step.type, 0, width), step.type, element_type::boolean, 1),
      apply_operator(op::multiply, step.type, width, beta, target), zero(step.type, width));
}

std::string evaluation::result(ir::output const& out) {
  const element_type type = k_->operands[out.slot].view.type;
  // Storing rounds to a narrow floating type by itself.
  return value(out.value, core::is_floating(type) ? core::computed_in(type) : type);
}

void evaluation::store_outputs(bool reduced) {
  std::string stores;
  for (ir::output const& out : k_->outputs) {
    if (out.reduced == reduced) stores += store(*k_, out.slot, at_, result(out));
  }
  text_ += stores;
}

}  // namespace atidlas::codegen

// NOLINTEND(misc-no-recursion)
