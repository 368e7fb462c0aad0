#pragma once

#include "ir/composite.hpp"

namespace atidlas::ops {

/// Gives both factors in one matrix, the pivots, and the permutation that those add up to.
extern const ir::composite lu;

}  // namespace atidlas::ops
