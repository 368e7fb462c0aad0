#pragma once

#include <cstdint>
#include <vector>

#include "ir/composite.hpp"
#include "ops/shared/spectrum.hpp"

namespace atidlas::ops {

/// A condensed matrix is torn into *nodes* of equal size, the last of which may reach past its end.
/// These are their values, in order, and their vectors.
///
/// Tearing a tridiagonal matrix takes the coupling's magnitude from the diagonal on both sides.
/// Tearing a bidiagonal one takes away a node's last row. So that node's last value is zero, and
/// its last left vector is the identity's.
struct solved_nodes {
  core::view values;  ///< A column for each node.
  /// The right ones, and then any left ones. Each is a row, and the nodes are side by side.
  std::vector<core::view> vectors;
};

inline constexpr std::int64_t largest_leaf = 32;

/// Returns whether nodes of that size were taken.
bool solve_leaves(ir::composer& out, condensed kind, core::view const& diagonals,
                  solved_nodes const& leaves);

}  // namespace atidlas::ops
