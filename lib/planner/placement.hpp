#pragma once

#include <cstdint>
#include <vector>

#include "core/view.hpp"
#include "ir/operators.hpp"

namespace atidlas::planning {

/// Where a node's elements land in the matrix that a kernel sweeps.
///
/// Transposes, broadcasts and diagonals compute nothing, so they are pushed down to the leaves and
/// become strides there: trans(A + each_col(2 * v)) reads A and v in place.
struct placement {
  enum class spread : std::uint8_t { none, each_col, on_diagonal };

  shape size;  ///< Of the matrix that is swept, with no open extent.
  bool transposed = false;
  spread vector = spread::none;  ///< Comes before the transposition.
  std::int64_t diagonal = 0;
  bool under_product = false;
};

/// Fills `result` with the placement of each node, when the tree is assigned to a `target`.
/// `pending` is working space.
void place_nodes(ir::flat_tree tree, shape target, std::vector<placement>& result,
                 std::vector<placement>& pending);

/// The view that has `v`'s elements where `where` puts them.
core::view placed(core::view v, placement const& where);

}  // namespace atidlas::planning
