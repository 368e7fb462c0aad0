#pragma once

#include <atidlas/device.hpp>

#include "ir/kernel.hpp"

// Which way a kernel walks memory, and what its text may assume of that.

namespace atidlas::planning {

/// Swaps a kernel's rows and columns. It must not be a call.
void transpose(ir::kernel& k);

/// Turns a kernel so that going down a column takes the shorter steps: in its first output or, if
/// it reduces, in most of its arrays. That halves the cases that templates and profiles see. A call
/// stays as it is, and a product is turned so that it is its rows that are reduced.
void orient(ir::kernel& k);

/// Sets `paired_run`. A pairwise kernel is turned so that it reduces rows.
void find_pairs(ir::kernel& k);

/// Joins an oriented kernel's columns where they have no gaps, and classifies its operands.
void specialize(ir::kernel& k, device_kind kind);

}  // namespace atidlas::planning
