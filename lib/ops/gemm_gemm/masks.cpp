#include "ops/gemm_gemm/masks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "codegen/evaluation.hpp"
#include "codegen/render.hpp"
#include "codegen/values.hpp"

// A comparison of linear functions holds in a half-plane. So if it goes the same way at a block's
// four corners, it does so throughout, as long as no integer wraps round.

namespace atidlas::ops {
namespace {

using ir::op;

/// Each of those that are tested takes up to two bits of a long.
constexpr std::size_t most_tested = 32;

bool is_signed_index(element_type type) {
  return type == element_type::i32 || type == element_type::i64;
}

bool compares(op code) { return code >= op::equal && code <= op::greater_equal; }

}  // namespace

masks::masks(ir::kernel const& k, int middle) : k_(&k), middle_(middle) {
  for (ir::instruction const& step : k.code) kinds_.push_back(kind_of(step));
  std::vector<bool> is_tested(k.code.size());
  for (int at = middle; ir::is_elementwise(k.code[at].code);) {
    const auto inputs = k.code[at].values();
    const auto is_live = [&](int input) { return !is_constant(input); };
    if (std::ranges::count_if(inputs, is_live) != 1) break;
    const auto live = std::ranges::find_if(inputs, is_live);
    // What is chosen must be no part of a condition, as an index may be.
    if (k.code[at].code == op::where && live != inputs.begin() && kinds_[*live] == kind::varying)
      choices_.push_back({at, static_cast<int>(live - inputs.begin())});
    for (const int input : inputs) is_tested[input] = is_tested[input] || input != *live;
    at = *live;
  }
  for (int at = middle; at >= 0; --at) {
    if (!is_tested[at] || is_uniform(at)) continue;
    tested_.push_back(at);
    for (const int input : k.code[at].values()) is_tested[input] = true;
  }
  if (tested_.size() > most_tested) choices_.clear();
}

bool masks::is_constant(int instruction) const {
  return is_uniform(instruction) || kinds_[instruction] == kind::decided;
}

masks::kind masks::kind_of(ir::instruction const& step) const {
  if (step.code == op::scalar) return kind::uniform;
  if (step.code == op::array || step.code == op::index) {
    ir::operand const& o = k_->operands[step.inputs[0]];
    if (o.strides == ir::stride_class::repeated && o.same_columns) return kind::uniform;
    return step.code == op::index ? kind::affine : kind::varying;
  }
  if (!ir::is_elementwise(step.code) || step.code == op::checked_index) return kind::varying;
  const auto all = [&](auto holds) { return std::ranges::all_of(step.values(), holds); };
  if (all([&](int input) { return is_uniform(input); })) return kind::uniform;
  if (all([&](int input) { return is_constant(input); })) return kind::decided;
  const bool takes_places =
      is_signed_index(step.type) && all([&](int input) {
        return kinds_[input] <= kind::affine && is_signed_index(k_->code[input].result());
      });
  const bool scales = step.code == op::multiply && step.type == element_type::i64 &&
                      (is_uniform(step.inputs[0]) || is_uniform(step.inputs[1]));
  const bool is_linear = scales || step.code == op::add || step.code == op::subtract ||
                         step.code == op::negate || step.code == op::cast || step.code == op::abs;
  if (!takes_places) return kind::varying;
  return is_linear ? kind::affine : compares(step.code) ? kind::decided : kind::varying;
}

codegen::evaluation masks::without_product() const {
  codegen::evaluation block(*k_, {"i", "j"});
  const int live = k_->code[choices_.back().instruction].inputs.at(choices_.back().live_input);
  block.give(live, codegen::zero(k_->code[live].result()));
  return block;
}

std::string masks::is_live(codegen::evaluation& block) const {
  std::string text = "true";
  for (auto const& [instruction, live_input] : choices_) {
    text += fmt::format(" && {}{}", live_input == 1 ? "" : "!",
                        block.value(k_->code[instruction].inputs[0], element_type::boolean));
  }
  return text;
}

std::string masks::hide(std::string_view score) const {
  if (choices_.empty()) return "";
  codegen::evaluation block = without_product();
  // With one mask the filler does not depend on its condition, and is worked out only once.
  if (auto const& [instruction, live_input] = choices_.front(); choices_.size() == 1) {
    ir::instruction const& step = k_->code[instruction];
    block.give(instruction, block.value(step.inputs.at(3 - live_input), step.type));
  }
  const std::string stays = is_live(block);
  block.append(
      fmt::format("{0} = {1} ? {0} : {2};\n", score, stays, block.value(middle_, k_->type)));
  return block.text();
}

std::string masks::at_corner(element_type type) const {
  codegen::evaluation block = without_product();
  const auto note = [&](std::string const& truth) {
    block.append(fmt::format("signs = 2 * signs + ({} ? 1 : 0);\n", truth));
  };
  for (const int at : tested_) {
    ir::instruction const& step = k_->code[at];
    const auto input = [&](int position) {
      return block.value(step.inputs.at(position), element_type::i64);
    };
    const auto is_affine = [&](int each) { return kinds_[each] == kind::affine; };
    if (std::ranges::none_of(step.values(), is_affine)) continue;
    for (int position = 0; position < step.count; ++position)
      block.append(fmt::format("agrees &= {0} > -(1 << 30) && {0} < 1 << 30;\n", input(position)));
    if (step.code == op::abs) note(input(0) + " < 0");
    if (compares(step.code)) note(block.value(at, element_type::boolean));
    if (step.code == op::equal || step.code == op::not_equal) note(input(0) + " < " + input(1));
  }
  block.append(fmt::format("is_live &= {};\n", is_live(block)));
  block.append(fmt::format("filler = {};\n", block.value(middle_, type)));
  return block.text();
}

std::string masks::classify(element_type type) const {
  return codegen::render(
      R"(
    bool agrees = true, is_live = true;
    $T filler = 0;
    $corners
    const bool is_filled = agrees && !is_live, is_clear = agrees && is_live;)",
      {{"T", codegen::type_name(type)},
       {"corners", choices_.empty() ? ""
                                    : codegen::render(R"(
    ulong first_signs = 0;
    #pragma unroll
    for (int corner = 0; corner < 4; ++corner) {
      const index_t i = corner < 2 ? i0 : last_i, j = corner % 2 == 0 ? j0 : last_j;
      ulong signs = 0;
      $at_corner
      if (corner == 0) first_signs = signs;
      agrees &= signs == first_signs;
    })",
                                                      {{"at_corner", at_corner(type)}})}});
}

}  // namespace atidlas::ops
