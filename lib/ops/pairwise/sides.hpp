#pragma once

#include <vector>

#include "ir/kernel.hpp"

namespace atidlas::ops {

/// The instructions that a pairwise kernel's terms are made from. Each is as much of a term as can
/// be computed without both a row and a matrix, so that is not done again for every pair.
struct sides {
  explicit sides(ir::kernel const& k);

  std::vector<int> left;   ///< They are the same in neighbouring matrices.
  std::vector<int> right;  ///< They are the same in all rows.
  std::vector<int> still;  ///< They are the same all along a row.
};

}  // namespace atidlas::ops
