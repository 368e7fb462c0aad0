#include "ops/pairwise/sides.hpp"

namespace atidlas::ops {
namespace {

/// What a value depends on, as bits.
enum : std::uint8_t { on_operands = 1, on_row = 2, on_matrix = 4, on_column = 8 };

std::vector<int> dependences(ir::kernel const& k) {
  std::vector<int> all;
  for (ir::instruction const& step : k.code) {
    int bits = 0;
    for (const int input : step.values()) bits |= all[input];
    for (const int slot : step.slots()) {
      ir::operand const& o = k.operands[slot];
      bits |= on_operands | (o.strides != ir::stride_class::repeated ? on_row : 0) |
              (o.same_matrices ? 0 : on_matrix) | (o.same_columns ? 0 : on_column);
    }
    all.push_back(bits);
  }
  return all;
}

}  // namespace

sides::sides(ir::kernel const& k) {
  const std::vector<int> depends = dependences(k);
  const ir::stage_list stage = stages(k);
  std::vector<bool> is_in_terms(k.code.size());
  for (auto at = static_cast<int>(k.code.size()); at-- > 0;) {
    ir::instruction const& step = k.code[at];
    const int bits = depends[at];
    const bool takes_terms = ir::is_reduction(step.code) && stage.at(at) == 1;
    if (!takes_terms && (!is_in_terms[at] || bits == 0)) continue;
    // Whoever takes a power of integers as an integer computes it again from its inputs.
    const bool is_opened = takes_terms || ir::is_integer_power(k, step);
    if (is_opened || bits == (on_operands | on_row | on_matrix | on_column)) {
      for (const int input : step.values()) is_in_terms[input] = true;
    } else {
      ((bits & on_column) == 0 ? still : (bits & on_row) == 0 ? right : left).push_back(at);
    }
  }
}

}  // namespace atidlas::ops
