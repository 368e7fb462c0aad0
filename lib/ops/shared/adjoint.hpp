#pragma once

#include "core/element_types.hpp"
#include "core/view.hpp"

// Real views keep one form, so that they share kernels.

namespace atidlas::ops {

inline core::view conjugate_of(core::view const& v) {
  return core::is_complex(v.type) ? conjugated(v) : v;
}

inline core::view adjoint(core::view const& v) { return transposed(conjugate_of(v)); }

}  // namespace atidlas::ops
