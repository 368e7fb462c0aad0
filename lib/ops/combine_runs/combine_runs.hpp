#pragma once

#include "ir/composite.hpp"
#include "ir/operators.hpp"

namespace atidlas::ops {

/// Combines row i of `values` into the row of `target` that index i names, by an associative and
/// commutative operator. The rows are sorted by their indices, so the order is always the same.
void combine_by_sorting(ir::composer& out, ir::op code, core::view const& target,
                        core::view const& values, core::view const& indices);

}  // namespace atidlas::ops
