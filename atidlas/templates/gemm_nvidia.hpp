#pragma once

#include <atidlas/detail/reflection.hpp>

// Products on NVIDIA's tensor cores. They take factors of half, bfloat16, double and complex
// double, and of float if the context's precision is not `ieee`.

namespace atidlas {

/// For sm_80 and later: each warp multiplies a tile, from K-tiles that are copied asynchronously.
struct gemm_mma {
  struct parameters {
    int block_rows = 16;      ///< Rows of the result per work-group.
    int block_cols = 16;      ///< Columns of the result per work-group.
    int block_depth = 16;     ///< Terms of each sum in a K-tile.
    int tile_rows = 16;       ///< Rows of the result per warp.
    int tile_cols = 16;       ///< Columns of the result per warp.
    int stages = 2;           ///< K-tiles in local memory.
    bool wide_steps = false;  ///< Doubles use the larger instruction of sm_90.
    int vector_width = 2;     ///< Floats that an item finishes at a time: 2, 4 or 8.
    int panel_blocks = 1;     ///< Blocks are visited in panels this many wide, to share the cache.
    int split_depth = 0;   ///< The shallowest slice that a deep product is split into; 0 for none.
    int split_groups = 1;  ///< Splitting stops at this many work-groups per compute unit.
  };
};

/// For sm_90, and no doubles: one warp orders K-tiles from TMA, and others multiply them.
struct gemm_wgmma {
  struct parameters {
    int block_rows = 64;   ///< Rows of the result at a time: 64, 128, 192 or 256.
    int block_cols = 64;   ///< Columns of the result at a time: 64 or 128.
    int stages = 2;        ///< K-tiles in local memory.
    int vector_width = 2;  ///< Floats that an item finishes at a time: 2, 4 or 8.
    int panel_blocks = 1;  ///< Blocks are visited in panels this many wide, to share the cache.
    int split_depth = 0;   ///< The shallowest slice that a deep product is split into; 0 for none.
  };
};

}  // namespace atidlas

ATIDLAS_DETAIL_ADAPT(atidlas::gemm_mma::parameters, block_rows, block_cols, block_depth, tile_rows,
                     tile_cols, stages, wide_steps, vector_width, panel_blocks, split_depth,
                     split_groups);
ATIDLAS_DETAIL_ADAPT(atidlas::gemm_wgmma::parameters, block_rows, block_cols, stages, vector_width,
                     panel_blocks, split_depth);
