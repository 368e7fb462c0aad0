#pragma once

#include <cstdint>
#include <optional>

#include "planner/term.hpp"

// alpha*A*B parses as (alpha*A)*B, and applying alpha to the sums instead saves a pass over A. But
// a scale may be there to keep the sums in range, as in (M/max(M)) * trans(M/max(M)). So a scale is
// moved only if it is so near 1 that the kernel can see where that mattered.

namespace atidlas::planning {

/// All that a plan takes from the value of a host scalar.
enum class magnitude : std::uint8_t {
  zero,
  within_2_10,  ///< From 2^-10 to 2^10.
  within_2_20,
  extreme,
};

/// Of a floating scalar or constant. Any other node counts as `extreme`.
magnitude magnitude_of(ir::node const& n);

/// Whether a tree's plan can depend on that.
bool depends_on_scales(ir::flat_tree tree);

/// A negation of the term `of`, or its product or quotient with the uniform term `by`.
struct scale {
  ir::op code;
  int of;
  int by;  ///< -1 in a negation.
};

/// The scale that a term is, if it is one and computes in `type`.
std::optional<scale> outer_scale(terms all, int index, element_type type);

/// What is left of a term without its scales.
int unscaled(terms all, int index, element_type type);

/// How much of a product's allowance it takes to move a factor's scales.
int moving_cost(terms all, int index, element_type type);
inline constexpr int moving_allowance = 16;

/// Whether a term is a product with a host scalar that is zero.
bool is_scaled_by_zero(terms all, int index);

}  // namespace atidlas::planning
