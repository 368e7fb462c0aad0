#pragma once

#include <vector>

#include "ir/kernel.hpp"

// What the passes of a kernel along a line have in common.

namespace atidlas::ops {

/// A value of each element, which its first pass can hold for the later ones.
struct carried_value {
  int instruction;
  int first_pass;
};

/// The dear values that several passes need.
std::vector<carried_value> values_worth_carrying(ir::kernel const& k);

/// The instructions that are made from a line's results alone, and that its elements then meet.
std::vector<int> line_values(ir::kernel const& k);

}  // namespace atidlas::ops
