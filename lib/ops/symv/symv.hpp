#pragma once

#include <atidlas/detail/definition.hpp>

namespace atidlas::ops {

/// The call of a mirrored matrix times a vector.
detail::definition const& symv_kernels();

}  // namespace atidlas::ops
