#pragma once

#include "ir/composite.hpp"

namespace atidlas::ops {

/// Of values, indices and a matrix. Copies row i of the values to the row that index i names,
/// unless there is no such row. The named rows must have no element in common with one another or
/// with the other operands.
extern const ir::composite put_rows;

}  // namespace atidlas::ops
