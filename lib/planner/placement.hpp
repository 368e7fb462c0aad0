#pragma once

#include <cstddef>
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

/// Works out the placement of every node of a tree. It keeps its memory from one to the next.
class placer {
 public:
  void place(ir::flat_tree tree, shape target);

  placement const& operator[](std::size_t node) const { return distinct_[of_node_[node]]; }

 private:
  /// Gives an operand that is yet to be visited a placement of its own, starting from `initial`.
  placement& open(placement const& initial);

  std::vector<placement> distinct_;
  std::vector<std::size_t> of_node_;
  std::vector<std::size_t> pending_;
};

/// Makes `v` the view that has its elements where `where` puts them.
void apply_placement(core::view& v, placement const& where);

}  // namespace atidlas::planning
