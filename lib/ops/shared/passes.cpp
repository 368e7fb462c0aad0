#include "ops/shared/passes.hpp"

#include <algorithm>

namespace atidlas::ops {
namespace {

/// The instructions whose values at each element a pass takes.
std::vector<int> roots_of(ir::kernel const& k, int pass) {
  const ir::stage_list stage = stages(k);
  std::vector<int> roots;
  for (std::size_t at = 0; at < k.code.size(); ++at) {
    if (ir::is_reduction(k.code[at].code) && stage.at(at) == pass + 1)
      roots.push_back(k.code[at].inputs[0]);
  }
  for (ir::output const& out : k.outputs) {
    if (!out.reduced && pass == k.passes - 1) roots.push_back(out.value);
  }
  return roots;
}

/// For each instruction, whether it is dear and differs along a line, or is made of one that is.
std::vector<bool> dear_along_lines(ir::kernel const& k) {
  std::vector<bool> varies;
  std::vector<bool> is_dear;
  for (ir::instruction const& step : k.code) {
    const auto any_input = [&](std::vector<bool> const& is) {
      return !ir::is_reduction(step.code) &&
             std::ranges::any_of(step.values(), [&](int input) { return is[input]; });
    };
    const auto runs_along = [&](int slot) {
      ir::operand const& o = k.operands[slot];
      return k.reduces == ir::lines::rows ? !o.same_columns
                                          : o.strides != ir::stride_class::repeated;
    };
    varies.push_back(any_input(varies) || std::ranges::any_of(step.slots(), runs_along));
    is_dear.push_back(any_input(is_dear) || (varies.back() && ir::is_dear(step.code)));
  }
  return is_dear;
}

}  // namespace

std::vector<carried_value> values_worth_carrying(ir::kernel const& k) {
  const std::vector<bool> is_dear = dear_along_lines(k);
  std::vector<int> first_pass(k.code.size(), k.passes);
  std::vector<carried_value> carried;
  for (int pass = 0; pass < k.passes; ++pass) {
    std::vector<bool> is_needed(k.code.size());
    for (const int root : roots_of(k, pass)) is_needed[root] = true;
    for (auto at = static_cast<int>(k.code.size()); at-- > 0;) {
      if (!is_needed[at] || !is_dear[at]) continue;
      if (first_pass[at] >= pass) {
        first_pass[at] = pass;
        for (const int input : k.code[at].values()) is_needed[input] = true;
      } else if (std::ranges::count(carried, at, &carried_value::instruction) == 0) {
        carried.push_back({at, first_pass[at]});
      }
    }
  }
  return carried;
}

std::vector<int> line_values(ir::kernel const& k) {
  const ir::stage_list stage = stages(k);
  const auto is_steady = ir::steady_values(k);
  std::vector<bool> is_needed(k.code.size());
  for (int pass = 1; pass < k.passes; ++pass) {
    for (const int root : roots_of(k, pass)) is_needed[root] = true;
  }
  std::vector<int> all;
  for (auto at = static_cast<int>(k.code.size()); at-- > 0;) {
    const bool is_used_later = is_needed[at] && stage.at(at) > 0;
    if (k.code[at].code == ir::op::inverse || (is_used_later && is_steady[at])) {
      all.push_back(at);
    } else if (is_used_later) {
      for (const int input : k.code[at].values()) is_needed[input] = true;
    }
  }
  return all;
}

}  // namespace atidlas::ops
