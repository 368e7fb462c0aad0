#pragma once

#include <cstdint>

#include "ops/qr_iteration/qr_iteration.hpp"

namespace atidlas::ops {

/// A child's share of each column of a merge's vectors has room for whole vectors of any width.
inline constexpr std::int64_t share_multiple = 16;

any_template secular_template();

/// Solves a condensed matrix, as one node, by dividing and conquering. Without `wants_vectors`,
/// only the values are of use.
solved_nodes divide_and_conquer(ir::composer& out, condensed kind, core::view const& diagonals,
                                bool wants_vectors);

}  // namespace atidlas::ops
