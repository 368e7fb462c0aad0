#pragma once

#include <string>
#include <string_view>

#include "ir/kernel.hpp"

// How a kernel finds its matrices. Most templates are launched once for each matrix of a batch. One
// that *spans* the batch is launched once, and says for each block of its text which matrix it is
// about, so that a work-group can take many small ones.

namespace atidlas::codegen {

/// Defines the sizes, and points the operands at the work-group's matrices.
std::string prologue(ir::kernel const& k, std::string_view matrix = "get_group_id(2)");

/// Defines the sizes, with `batches` among them, and the unsigned type `count_t`, in which
/// divisions are faster.
std::string spanning_prologue(ir::kernel const& k);
/// The first statements of an inner block, whose loads and stores are then of that matrix.
std::string enter_matrix(ir::kernel const& k, std::string_view matrix);

}  // namespace atidlas::codegen
