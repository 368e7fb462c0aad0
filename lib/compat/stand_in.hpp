#pragma once

#include <span>

#include "compat/arguments.hpp"

// What the host BLAS lacks, made from the Fortran routines that it has: CBLAS from its namesakes,
// and gemmtr from gemm.

namespace atidlas::compat {

bool has_stand_in(entry const& which);

/// The arguments must be valid.
void stand_in(entry const& which, std::span<const argument> values);

}  // namespace atidlas::compat
