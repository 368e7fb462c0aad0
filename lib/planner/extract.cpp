#include "planner/extract.hpp"

#include <algorithm>

#include "core/element_types.hpp"
#include "ir/overlap.hpp"

namespace atidlas::planning {
namespace {

using ir::op;
using ir::stride_class;

// Half the range of an int, which leaves kernels room to step past an edge before they test it.
constexpr std::int64_t narrow_limit = std::int64_t{1} << 30;

/// Writes terms out as instructions, with one slot and one load for each distinct array.
class emitter {
 public:
  emitter(terms all, bool transpose, ir::kernel& k) : all_(all), transpose_(transpose), k_(&k) {}

  int slot_of(core::view const& v, bool is_index = false) {
    return transpose_ ? find_or_add(transposed(v), is_index) : find_or_add(v, is_index);
  }

  // Its depth is bounded by ir::kernel::most_instructions.
  int emit(int index) {  // NOLINT(misc-no-recursion)
    term const& t = all_[index];
    switch (t.code) {
      case op::array:
      case op::row_index: return load(t.code, t.type, slot_of(t.view, t.code == op::row_index));
      case op::scalar:
      case op::constant: return append(op::scalar, t.type, scalar_of(t));
      case op::scaled_target: return append(t.code, t.type, scalar_of(t), slot_of(t.view));
      case op::product: {
        // The transpose of A * B is trans(B) * trans(A).
        const int lhs = slot_of(all_[t.inputs[transpose_ ? 1 : 0]].view);
        const int rhs = slot_of(all_[t.inputs[transpose_ ? 0 : 1]].view);
        return k_->product = append(t.code, t.type, lhs, rhs);
      }
      default: {
        std::array<int, 3> inputs{};
        for (int i = 0; i < ir::info(t.code).arity; ++i) inputs[i] = emit(t.inputs[i]);
        return append(t.code, t.type, inputs[0], inputs[1], inputs[2]);
      }
    }
  }

 private:
  int find_or_add(core::view const& v, bool is_index) {
    const auto found = std::ranges::find_if(k_->operands, [&](ir::operand const& o) {
      return o.is_index == is_index && ir::same_elements(o.view, v);
    });
    const auto slot = static_cast<int>(found - k_->operands.begin());
    if (found == k_->operands.end()) k_->operands.emplace_back(v, is_index);
    return slot;
  }

  int append(op code, element_type type, int first, int second = 0, int third = 0) {
    k_->code.emplace_back(code, type, first, second, third);
    return static_cast<int>(k_->code.size()) - 1;
  }

  int load(op code, element_type type, int slot) {
    const auto found = std::ranges::find_if(k_->code, [&](ir::instruction const& step) {
      return step.code == code && step.inputs[0] == slot;
    });
    if (found != k_->code.end()) return static_cast<int>(found - k_->code.begin());
    return append(code, type, slot);
  }

  int scalar_of(term const& t) {
    k_->scalars.emplace_back(t.type, t.scalar);
    return static_cast<int>(k_->scalars.size()) - 1;
  }

  terms all_;
  bool transpose_;
  ir::kernel* k_;
};

/// If every column of every operand starts where the last one ended, makes them one long column.
void join_columns(ir::kernel& k) {
  const bool seamless = std::ranges::all_of(k.operands, [](ir::operand const& o) {
    return !core::is_banded(o.view) && o.view.col_stride == o.view.size.rows * o.view.row_stride;
  });
  if (!seamless) return;
  for (ir::operand& o : k.operands) o.view.size = {core::count(o.view.size), 1};
}

stride_class classify(core::view const& v) {
  if (core::is_banded(v)) return stride_class::general;
  if (v.row_stride == 1) return stride_class::down;
  if (v.row_stride == 0) return stride_class::repeated;
  return v.col_stride == 1 && v.size.cols > 1 ? stride_class::across : stride_class::general;
}

/// A product's loads check no bounds, so there the runs must also end on a boundary.
bool is_aligned(ir::operand const& o, bool in_product) {
  if (o.is_index || (o.strides != stride_class::down && o.strides != stride_class::across)) {
    return false;
  }
  const core::view v = o.strides == stride_class::down ? o.view : transposed(o.view);
  const std::int64_t multiples =
      v.offset | (v.size.cols > 1 ? v.col_stride : 0) | (in_product ? v.size.rows : 0);
  return multiples * core::info(v.type).bytes % ir::alignment_bytes == 0;
}

bool needs_wide_indices(core::view const& v) {
  const auto [rows, cols] = v.size;
  return std::max({rows, cols, rows * cols, core::reach(v).last}) >= narrow_limit;
}

element_type widest_array_type(ir::kernel const& k) {
  element_type widest = k.operands[0].view.type;
  for (ir::operand const& o : k.operands) {
    if (!o.is_index && core::info(o.view.type).bytes > core::info(widest).bytes)
      widest = o.view.type;
  }
  return widest;
}

}  // namespace

void extract_kernel(terms all, int root, core::view const& target, device_kind kind,
                    ir::kernel& k) {
  k.code.clear();
  k.operands.clear();
  k.scalars.clear();
  k.product = -1;

  const bool transpose =
      target.size.cols > 1 && (target.size.rows == 1 || layout_of(target) == layout::row_major);
  emitter out(all, transpose, k);
  out.slot_of(target);
  out.emit(root);

  if (!k.has_product()) join_columns(k);
  k.size = {k.operands[0].view.size.rows, k.operands[0].view.size.cols,
            k.has_product() ? k.operands[k.code[k.product].inputs[0]].view.size.cols : 0};
  k.type = k.has_product() ? k.code[k.product].type : widest_array_type(k);
  // A CPU gains nothing from alignment and loses by 32-bit indices, which it must keep widening.
  // So there, one kernel serves every offset and size.
  const bool is_cpu = kind == device_kind::cpu;
  k.wide_indices = is_cpu;
  for (ir::operand& o : k.operands) {
    o.strides = classify(o.view);
    o.aligned = !is_cpu && is_aligned(o, k.has_product());
    k.wide_indices = k.wide_indices || needs_wide_indices(o.view);
  }
}

bool has_hazard(ir::kernel const& k) {
  // An element that is read only to compute itself is safe, and has the target's slot.
  if (k.has_product() && (k.code[k.product].inputs[0] == 0 || k.code[k.product].inputs[1] == 0)) {
    return true;
  }
  return std::any_of(k.operands.begin() + 1, k.operands.end(), [&](ir::operand const& o) {
    return ir::may_overlap(o.view, k.operands[0].view);
  });
}

}  // namespace atidlas::planning
