#pragma once

#include <cstdint>
#include <vector>

#include "core/view.hpp"
#include "ir/operators.hpp"
#include "planner/outline.hpp"

namespace atidlas::planning {

/// Where a node's elements land in the matrix that a kernel iterates over.
///
/// Transposes, broadcasts and diagonals compute nothing, so they are pushed down to the leaves and
/// become strides there: trans(A + each_col(2 * v)) reads A and v in place.
struct placement {
  enum class spread : std::uint8_t { none, each_col, on_diagonal, everywhere };

  shape size;  ///< Of the matrix that is iterated over, with no open extent.
  std::int64_t diagonal = 0;
  spread vector = spread::none;  ///< Comes before the transposition.
  bool transposed = false;
  bool nested = false;  ///< The matrix is not the statement's target, but some node's operand.
  bool apart = false;   ///< The node is evaluated as it stands, and its result is what is placed.
};

/// Overwrites `placements` with that of every node of a tree.
void place(ir::flat_tree tree, outline const& facts, shape target,
           std::vector<placement>& placements);

/// Makes `v` the view that has its elements where `where` puts them.
void apply_placement(core::view& v, placement const& where);

}  // namespace atidlas::planning
