#pragma once

#include "term.hpp"

namespace atidlas::python {

/// Computes operands of a new term until what is pending below it is small enough: in depth, in
/// operations, and in the memory that only it keeps alive.
///
/// The cuts follow from the graph alone, so those of a loop fall into a cycle, and so do its
/// kernels.
void limit_growth(term& t);

/// Bounds the memory that all pending terms keep alive together. When that has grown, it computes
/// those that are smaller than what they keep. The operands of `next`, if there is one, are spared:
/// they are part of an expression that is still being written.
void limit_forgotten(site& on, term const* next);

}  // namespace atidlas::python
