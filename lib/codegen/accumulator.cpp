#include "codegen/accumulator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atidlas/detail/definition.hpp>

#include "codegen/helpers.hpp"
#include "codegen/render.hpp"
#include "codegen/user_functions.hpp"
#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "ir/arguments.hpp"

namespace atidlas::codegen {
namespace {

using ir::op;

std::string member(std::string_view variable, int field) {
  return fmt::format("{}.f{}", variable, field);
}

/// A host value by its bits, which no decimal form or compiler can round.
std::string literal(detail::node const& scalar) {
  const element_type real = core::real_part(scalar.type);
  if (real == element_type::boolean) return scalar.value.as<bool>() ? "1" : "0";
  const auto part = [&](std::size_t which) {
    return core::info(real).value_bytes == 8
               ? fmt::format("as_{}({:#x}ul)", type_name(real),
                             scalar.value.as<std::array<std::uint64_t, 2>>().at(which))
               : fmt::format("as_{}({:#x}u)", type_name(real),
                             scalar.value.as<std::array<std::uint32_t, 2>>().at(which));
  };
  if (!core::is_complex(scalar.type)) return part(0);
  return fmt::format("(({}){{{}, {}}})", type_name(scalar.type), part(0), part(1));
}

// A norm is three sums of squares, as in Blue's algorithm: of large elements scaled down, of
// middling ones, and of small ones scaled up. Each has room for 2^39 terms.
std::string with_ranges(std::string_view pattern, element_type type, int width,
                        std::array<std::string, 3> const& values) {
  const bool is_float = type == element_type::f32;
  return render(pattern, {{"large", is_float ? "0x1p40f" : "0x1p470"},
                          {"down", is_float ? "0x1p-84f" : "0x1p-550"},
                          {"small", is_float ? "0x1p-50f" : "0x1p-470"},
                          {"up", is_float ? "0x1p90f" : "0x1p600"},
                          {"zero", zero(type, width)},
                          {"T", type_name(type, width)},
                          {"a", values[0]},
                          {"b", values[1]},
                          {"c", values[2]}});
}

// Elements are picked before they are scaled, since a square that underflows is slow on a CPU.
constexpr std::string_view norm_entry =
    "square_$T((fabs($a) > $large ? $a : $zero) * $down), "
    "square_$T(fabs($a) > $large || fabs($a) < $small ? $zero : $a), "
    "square_$T((fabs($a) < $small ? $a : $zero) * $up)";

constexpr std::string_view norm_result =
    "(isnan($b) || ($a == 0 && $c == 0) ? sqrt($b) "
    ": hypot(sqrt($a) / $down + sqrt($c) / $up, sqrt($b)))";

/// How many fields of an accumulator a reduction keeps by adding them up.
int sum_count(op code) {
  switch (code) {
    case op::sum: return 1;
    case op::mean: return 2;
    case op::norm: return 3;
    default: return 0;
  }
}

/// How many elements each of a pass's reductions takes.
std::string_view line_length(ir::kernel const& k, int pass) {
  if (k.is_nested && pass == 1) return "numbers.m";
  if (k.reduces == ir::lines::whole) return "numbers.m * numbers.n";
  return k.reduces == ir::lines::rows ? "numbers.n" : "numbers.m";
}

/// Calls `visit(instruction, type, is a place)` for each field of a pass's accumulator, in order.
template <class Visitor>
void for_each_field(ir::kernel const& k, int pass, Visitor visit) {
  const ir::stage_list stage = stages(k);
  for (int index = 0; index < std::ssize(k.code); ++index) {
    ir::instruction const& step = k.code[index];
    if (!ir::is_reduction(step.code) || stage.at(index) != pass + 1) continue;
    for (int sum = 0; sum < std::max(sum_count(step.code), 1); ++sum)
      visit(index, step.type, false);
    if (step.count == 2) visit(index, ir::index_type(k.wide_indices), true);
  }
}

}  // namespace

std::int64_t accumulator_bytes(ir::kernel const& k, int pass, int width) {
  std::int64_t end = 0;
  std::int64_t widest = 1;
  for_each_field(k, pass, [&](int /*instruction*/, element_type type, bool /*is_place*/) {
    const std::int64_t alignment =
        std::int64_t{core::info(core::real_part(type)).value_bytes} * width;
    end = core::round_up(end, alignment) + alignment * std::ssize(parts_of(type));
    widest = std::max(widest, alignment);
  });
  return core::round_up(end, widest);
}

accumulator::accumulator(ir::kernel const& k, int pass, int width)
    : k_(&k), pass_(pass), width_(width) {
  for_each_field(k, pass, [&](int instruction, element_type type, bool is_place) {
    if (reductions_.empty() || reductions_.back().instruction != instruction) {
      reductions_.push_back({instruction, static_cast<int>(fields_.size())});
    }
    const op code = k.code[instruction].code;
    const bool is_sum = sum_count(code) > 0;
    const bool starts_lowest = !is_place && (code == op::max || code == op::argmax);
    fields_.push_back({type,
                       is_sum             ? zero(type)
                       : code == op::fold ? literal(k.code[instruction].custom->identity)
                                          : extreme(type, starts_lowest),
                       is_sum});
  });
}

bool accumulator::has_rounded_sums() const {
  return std::ranges::any_of(fields_,
                             [](field const& f) { return f.is_sum && core::is_floating(f.type); });
}

std::string accumulator::type() const {
  return width_ == 1 ? fmt::format("accumulator{}", pass_)
                     : fmt::format("accumulator{}x{}", pass_, width_);
}

std::string accumulator::empty() const { return fmt::format("empty_{}()", type()); }

std::string accumulator::merge(std::string_view a, std::string_view b) const {
  return fmt::format("merge_{}({}, {})", type(), a, b);
}

std::string accumulator::absorb(std::string_view total, std::string_view error,
                                std::string_view part) const {
  return fmt::format("absorb_{}(&{}, &{}, {});", type(), total, error, part);
}

std::string accumulator::fold(std::string_view variable) const {
  return width_ == 1 ? std::string(variable) : fmt::format("fold_{}({})", type(), variable);
}

std::string accumulator::lanes(std::string_view variable, int first, int count) const {
  if (count == width_) return std::string(variable);
  std::vector<std::string> members;
  members.reserve(fields_.size());
  for (int f = 0; f < std::ssize(fields_); ++f) {
    const element_type type = fields_[f].type;
    const std::string part = codegen::lanes(member(variable, f), type, first, count, width_);
    members.push_back(type == element_type::boolean && count == 1 ? "-" + part : part);
  }
  return fmt::format("(({}){{{}}})", narrowed(count).type(), fmt::join(members, ", "));
}

/// Statements that merge one reduction's fields of `b` into `a`.
std::string accumulator::merge_fields(reduction const& r, bool later) const {
  ir::instruction const& step = k_->code[r.instruction];
  const std::string a = member("a", r.first_field);
  const std::string b = member("b", r.first_field);
  const auto assign = [&](std::string const& value) { return fmt::format("{} = {};\n", a, value); };
  switch (step.code) {
    case op::sum:
    case op::mean:
    case op::norm: {
      std::string text;
      for (int f = r.first_field; f < r.first_field + sum_count(step.code); ++f) {
        text += add_to(member("a", f), member("b", f), step.type);
      }
      return text;
    }
    case op::max: return assign(apply_operator(op::maximum, step.type, width_, a, b));
    case op::min: return assign(apply_operator(op::minimum, step.type, width_, a, b));
    case op::fold: return assign(user_call(*k_, *step.custom, width_, std::array{a, b}));
    default: break;
  }
  // NaN beats any number. Of two that are as good, the earlier wins.
  const element_type place = fields_[r.first_field + 1].type;
  const auto beats = [&](std::string const& x, std::string const& y) {
    return to_mask(
        render(core::is_floating(step.type) ? "!($x $order= $y) & ($y == $y)" : "$y $order $x",
               {{"x", x}, {"y", y}, {"order", step.code == op::argmax ? "<" : ">"}}),
        step.type, width_);
  };
  const std::string a_place = member("a", r.first_field + 1);
  const std::string b_place = member("b", r.first_field + 1);
  return render(R"({
      const $mask takes = $b_beats | ($is_earlier & !$a_beats);
      $a = $takes_value ? $b : $a;
      $a_place = $takes_place ? $b_place : $a_place;
    }
    )",
                {{"mask", type_name(element_type::boolean, width_)},
                 {"is_earlier", later ? zero(element_type::boolean, width_)
                                      : to_mask(b_place + " < " + a_place, place, width_)},
                 {"a_beats", beats(a, b)},
                 {"b_beats", beats(b, a)},
                 {"takes_value", to_condition("takes", step.type, width_)},
                 {"takes_place", to_condition("takes", place, width_)},
                 {"a", a},
                 {"b", b},
                 {"a_place", a_place},
                 {"b_place", b_place}});
}

std::string accumulator::own_definitions() const {
  std::string members;
  std::vector<std::string> empties;
  std::string merges;
  std::string sums;
  std::string others;
  for (int f = 0; f < std::ssize(fields_); ++f) {
    members += fmt::format("{} f{};\n", type_name(fields_[f].type, width_), f);
    empties.push_back(splat(fields_[f].empty, fields_[f].type, width_));
    const std::string total = member("(*total)", f);
    if (fields_[f].is_sum) {
      sums +=
          add_compensated(total, member("(*error)", f), member("part", f), fields_[f].type, width_);
    } else {
      others += fmt::format("{} = {};\n", total, member("merged", f));
    }
  }
  for (reduction const& r : reductions_) merges += merge_fields(r);

  std::string folding;
  if (const int half = width_ / 2; half > 0) {
    const accumulator halved = narrowed(half);
    folding = fmt::format("{} {} fold_{}(const {} a) {{\nreturn {};\n}}", inlined,
                          narrowed(1).type(), type(), type(),
                          halved.fold(halved.merge(lanes("a", 0, half), lanes("a", half, half))));
  }
  return render(R"(
    typedef struct {
      $members
    } $T;
    $inlined $T empty_$T(void) {
      return ($T){$empties};
    }
    $inlined $T merge_$T($T a, const $T b) {
      $merges
      return a;
    }
    $inlined void absorb_$T($T* total, $T* error, $T part) {
      const $T merged = merge_$T(*total, part);
      $others
      $sums
    }
    $folding
    )",
                {{"T", type()},
                 {"inlined", inlined},
                 {"members", members},
                 {"empties", fmt::format("{}", fmt::join(empties, ", "))},
                 {"merges", merges},
                 {"others", others},
                 {"sums", sums},
                 {"folding", folding}});
}

std::string accumulator::definitions() const {
  std::string text;
  for (int width = 1; exists() && width <= width_; width *= 2)
    text += narrowed(width).own_definitions();
  return text;
}

bool accumulator::has_ascending_places() const {
  bool has_places = false;
  for (reduction const& r : reductions_) {
    ir::instruction const& step = k_->code[r.instruction];
    if (step.count < 2) continue;
    ir::instruction const& place = k_->code[step.inputs[1]];
    if (place.code != op::index || k_->operands[place.inputs[0]].strides != ir::stride_class::down)
      return false;
    has_places = true;
  }
  return has_places;
}

void accumulator::enter(evaluation& block, std::string_view variable, bool later) const {
  if (!exists()) return;
  std::vector<std::string> entries;
  for (reduction const& r : reductions_) {
    ir::instruction const& step = k_->code[r.instruction];
    std::string value = block.summand(step.inputs[0], step.type,
                                      splat(fields_[r.first_field].empty, step.type, width_));
    if (step.code == op::norm) value = with_ranges(norm_entry, step.type, width_, {value});
    entries.push_back(value);
    if (step.code == op::mean) entries.push_back(helper_call("shrunk", step.type, width_, value));
    if (step.count == 2)
      entries.push_back(block.value(step.inputs[1], fields_[r.first_field + 1].type));
  }
  const std::string entry = fmt::format("({}){{{}}}", type(), fmt::join(entries, ", "));
  if (!later) return block.append(fmt::format("{} = {};\n", variable, merge(variable, entry)));
  std::string merges;
  for (reduction const& r : reductions_) merges += merge_fields(r, later);
  block.append(
      fmt::format("{{\n{0} b = {1}, a = {2};\n{3}{2} = a;\n}}\n", type(), entry, variable, merges));
}

std::string accumulator::result(reduction const& r, std::string_view variable) const {
  ir::instruction const& step = k_->code[r.instruction];
  const auto field_at = [&](int offset) { return member(variable, r.first_field + offset); };
  if (step.code == op::norm) {
    return with_ranges(norm_result, step.type, width_, {field_at(0), field_at(1), field_at(2)});
  }
  if (step.code == op::mean) {
    return helper_call(
        "mean", step.type, width_,
        fmt::format("{}, {}, {}", field_at(0), field_at(1), line_length(*k_, pass_)));
  }
  if (step.count == 1) return field_at(0);
  return convert(field_at(1), fields_[r.first_field + 1].type, step.result(), width_);
}

void accumulator::give_results(evaluation& block, std::string_view variable,
                               int block_width) const {
  for (reduction const& r : reductions_) {
    block.give(r.instruction,
               splat(result(r, variable), k_->code[r.instruction].result(), block_width / width_));
  }
}

}  // namespace atidlas::codegen
