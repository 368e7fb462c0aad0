#include "planner/placement.hpp"

namespace atidlas::planning {
namespace {

using ir::op;
using spread = placement::spread;

/// A product's operand is swept in its own shape.
placement of_factor(shape size, bool transposed) {
  return {.size = transposed ? shape{size.cols, size.rows} : size,
          .transposed = transposed,
          .under_product = true};
}

}  // namespace

placement& placer::open(placement const& initial) {
  pending_.push_back(distinct_.size());
  return distinct_.emplace_back(initial);
}

void placer::place(ir::flat_tree tree, shape target) {
  distinct_.clear();
  of_node_.resize(tree.size());
  pending_.clear();
  open({}).size = target;
  // Backwards, post-order meets each node before its operands, the last of them first.
  for (std::size_t index = tree.size(); index-- > 0;) {
    ir::node const& current = tree[index];
    of_node_[index] = pending_.back();
    pending_.pop_back();
    placement const& where = (*this)[index];
    switch (current.code) {
      case op::product: {
        // A product that is spread out is evaluated first, as it stands.
        const bool transposed = where.transposed && where.vector == spread::none;
        const shape rhs = tree[index - 1].size;
        open(of_factor({current.size.rows, rhs.rows}, transposed));
        open(of_factor(rhs, transposed));
        break;
      }
      case op::transpose: {
        const bool transposed = !where.transposed;
        open(where).transposed = transposed;
        break;
      }
      case op::each_col: open(where).vector = spread::each_col; break;
      case op::on_diagonal:
        open(where).vector = spread::on_diagonal;
        distinct_.back().diagonal = current.value.as<std::int64_t>();
        break;
      default:
        for (int i = 0; i < ir::info(current.code).arity; ++i) pending_.push_back(of_node_[index]);
    }
  }
}

void apply_placement(core::view& v, placement const& where) {
  if (where.vector != spread::none) v.col_stride = 0;
  if (where.vector == spread::on_diagonal) {
    // Above the main diagonal an element's row indexes the vector, and below it its column.
    if (where.diagonal < 0) v = transposed(v);
    v.stored = {.below = -where.diagonal, .above = where.diagonal};
  }
  if (where.transposed) v = transposed(v);
  v.size = where.size;
}

}  // namespace atidlas::planning
