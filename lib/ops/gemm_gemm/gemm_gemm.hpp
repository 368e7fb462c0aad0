#pragma once

#include <algorithm>
#include <atidlas/detail/definition.hpp>
#include <atidlas/device.hpp>
#include <cstdint>
#include <string>

#include "ir/kernel.hpp"

// middle * V, where the middle is elementwise work, most often on a product Q * trans(K), and may
// go through a softmax along each row. In the words of attention, the middle has a row for each
// query and a column for each key. The kernel's size is queries, V's columns, and keys.
//
// Its call takes V, then Q and trans(K) if there is such a product, and last the middle.

namespace atidlas::ops {

/// The most columns of Q, and of V.
inline constexpr std::int64_t widest_beside_a_middle = 256;

/// In bytes. One that is larger is not stored, whatever would be faster.
constexpr std::int64_t largest_middle(device_limits const& device) {
  return std::min(device.largest_buffer, device.global_memory / 8);
}

struct gemm_gemm_variant {
  bool has_softmax;
  bool has_narrow_weights;  ///< V's factor was written in V's own type, and may be rounded to it.

  static gemm_gemm_variant of(detail::definition const& d) {
    return {(d.variant & 1) != 0, (d.variant & 2) != 0};
  }
};

detail::definition const& gemm_gemm_of(gemm_gemm_variant kind);

/// For `explain`.
std::string describe_middle(ir::kernel const& k);

}  // namespace atidlas::ops
