#pragma once

#include <cstdint>

namespace atidlas {

/// What a context has done since it was made.
struct statistics {
  std::int64_t launches = 0;      ///< Kernels enqueued for statements.
  std::int64_t compilations = 0;  ///< Programs built from source, so not found in any cache.
  std::int64_t allocations = 0;   ///< Device buffers created, for arrays and for scratch.
  std::int64_t pooled_bytes = 0;  ///< Scratch memory that is now kept for reuse.
};

}  // namespace atidlas
