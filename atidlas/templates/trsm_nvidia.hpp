#pragma once

#include <atidlas/detail/reflection.hpp>

namespace atidlas {

/// `trsm` for doubles on the tensor cores of sm_90 and later: each warp takes 16 right-hand sides
/// down the blocks.
struct trsm_mma {
  struct parameters {
    int block = 8;        ///< The side of a block of the triangle: 8, 16 or 32.
    int block_cols = 16;  ///< Right-hand sides per work-group: a power of two from 16.
    int chunk_rows = 16;  ///< A multiple of `block`. So many rows of them are in local memory.
  };
};

}  // namespace atidlas

ATIDLAS_DETAIL_ADAPT(atidlas::trsm_mma::parameters, block, block_cols, chunk_rows);
