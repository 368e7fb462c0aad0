#include "planner/placement.hpp"

namespace atidlas::planning {
namespace {

using ir::op;
using spread = placement::spread;

/// Of an operand that is evaluated in its own shape.
placement on_its_own(shape size, bool transposed) {
  if (detail::is_open(size)) size = {1, 1};
  return {.size = transposed ? core::turned(size) : size, .transposed = transposed, .nested = true};
}

bool stands_apart(ir::node const& n, placement const& where, bool shared) {
  if (n.code != op::product && !ir::is_take(n.code)) return ir::is_stored_first(n.code);
  return shared || where.vector != spread::none || where.size.batches != n.size.batches;
}

placement of_operand(ir::node const& n, placement where, int position, shape operand) {
  const bool transposed = where.transposed && !where.apart;
  if ((ir::is_take(n.code) || n.code == op::solve) && position == 1)
    return on_its_own(n.size, transposed);
  if (where.apart || n.code == op::product || ir::is_take(n.code)) {
    return on_its_own(operand, transposed);
  }
  switch (n.code) {
    case op::transpose: where.transposed = !where.transposed; break;
    case op::each_col: where.vector = spread::each_col; break;
    case op::everywhere: where.vector = spread::everywhere; break;
    case op::on_diagonal:
      where.vector = spread::on_diagonal;
      where.diagonal = n.value.as<std::int64_t>();
      break;
    default: break;
  }
  return where;
}

}  // namespace

void place(ir::flat_tree tree, outline const& facts, shape target,
           std::vector<placement>& placements) {
  placements.resize(tree.size());
  placements.back() = {.size = target};
  // Backwards, post-order meets each node before its operands.
  for (std::size_t node = tree.size(); node-- > 0;) {
    placement& where = placements[node];
    where.apart = stands_apart(tree[node], where, facts.is_shared(node));
    facts.for_each_operand(tree, node, [&](int position, std::size_t operand) {
      placements[operand] = of_operand(tree[node], where, position, tree[operand].size);
    });
  }
}

void apply_placement(core::view& v, placement const& where) {
  if (where.vector != spread::none) v.col_stride = 0;
  if (where.vector == spread::everywhere) v.row_stride = 0;
  if (where.vector == spread::on_diagonal) {
    // Above the main diagonal an element's row indexes the vector, and below it its column.
    if (where.diagonal < 0) v = transposed(v);
    v.stored = {.below = -where.diagonal, .above = where.diagonal};
  }
  if (where.transposed) v = transposed(v);
  v.size = where.size;
}

}  // namespace atidlas::planning
