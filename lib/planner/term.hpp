#pragma once

#include <array>
#include <span>

#include "core/view.hpp"
#include "ir/operators.hpp"

namespace atidlas::planning {

/// A node after placement, at the root of a subtree that fits in one kernel.
struct term {
  ir::op code = ir::op::scalar;
  element_type type = element_type::f32;
  std::array<int, 3> inputs{};  ///< Other terms.
  core::view view{};            ///< Its size is every term's; the rest is for arrays and indices.
  ir::scalar_bits value{};

  // Of the whole subtree.
  int instructions = 1;
  int argument_bytes = 0;  ///< At most: an array that appears twice may be counted twice.
  int product = -1;        ///< The term that is a product, if any.
  int row_major_lead = 0;  ///< Row-major arrays, less column-major ones.
};

using terms = std::span<const term>;

}  // namespace atidlas::planning
