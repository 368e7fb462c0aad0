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

void place_nodes(ir::flat_tree tree, shape target, std::vector<placement>& result,
                 std::vector<placement>& pending) {
  result.resize(tree.size());
  pending.assign(1, {.size = target});
  // Backwards, post-order meets each node before its operands, the last of them first.
  for (std::size_t index = tree.size(); index-- > 0;) {
    ir::node const& current = tree[index];
    placement where = result[index] = pending.back();
    pending.pop_back();
    switch (current.code) {
      case op::product: {
        // A product that is spread out is evaluated first, as it stands.
        const bool transposed = where.transposed && where.vector == spread::none;
        const shape rhs = tree[index - 1].size;
        pending.push_back(of_factor({current.size.rows, rhs.rows}, transposed));
        pending.push_back(of_factor(rhs, transposed));
        continue;
      }
      case op::transpose: where.transposed = !where.transposed; break;
      case op::each_col: where.vector = spread::each_col; break;
      case op::on_diagonal:
        where.vector = spread::on_diagonal;
        where.diagonal = current.value.as<std::int64_t>();
        break;
      default: break;
    }
    for (int i = 0; i < ir::info(current.code).arity; ++i) pending.push_back(where);
  }
}

core::view placed(core::view v, placement const& where) {
  if (where.vector != spread::none) v.col_stride = 0;
  if (where.vector == spread::on_diagonal) {
    // Above the main diagonal an element's row indexes the vector, and below it its column.
    if (where.diagonal < 0) v = transposed(v);
    v.stored = {.below = -where.diagonal, .above = where.diagonal};
  }
  if (where.transposed) v = transposed(v);
  v.size = where.size;
  return v;
}

}  // namespace atidlas::planning
