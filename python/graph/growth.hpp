#pragma once

#include "term.hpp"

namespace atidlas::python {

/// Computes operands of a new term until what is pending below it is small enough: in depth, in
/// operations, and in the memory that only it keeps alive.
///
/// The cuts follow from the graph alone, so those of a loop fall into a cycle, and so do its
/// kernels.
void limit_growth(term& t);

}  // namespace atidlas::python
