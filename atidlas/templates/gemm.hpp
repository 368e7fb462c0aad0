#pragma once

#include <atidlas/detail/reflection.hpp>

// Three ways to compute a matrix product and the elementwise work around it. In their parameters,
// rows are the direction in which the target is contiguous, whatever its layout.

namespace atidlas {

/// For GPUs: a work-group stages blocks in local memory, and each item sums a tile in registers.
struct gemm {
  struct parameters {
    int block_rows = 1;    ///< Rows of the result per work-group.
    int block_cols = 1;    ///< Columns of the result per work-group.
    int block_depth = 1;   ///< Terms of each sum that are staged at a time.
    int tile_rows = 1;     ///< Rows of the result per work-item.
    int tile_cols = 1;     ///< Columns of the result per work-item.
    int vector_width = 1;  ///< Elements per access: 1, 2, 4, 8 or 16.
    int lane_rows = 1;     ///< Consecutive work-items that lie down a column of tiles.
    int fetch_depth = 1;   ///< Terms that consecutive items fetch, where terms are contiguous.
    int panel_blocks = 1;  ///< Blocks are visited in panels this many wide, to share the cache.
    int slab_unroll =
        1;  ///< Copies of the loop over K-tiles; with 2, local addresses are constant.
    int split_depth = 0;   ///< The shallowest slice that a deep product is split into; 0 for none.
    int split_groups = 1;  ///< Splitting stops at this many work-groups per compute unit.
  };
};

/// For CPUs: one work-item per block, with packed panels that fit the caches.
struct gemm_cpu {
  struct parameters {
    int block_rows = 1;    ///< The most rows of the result per work-item.
    int block_cols = 1;    ///< The most columns of the result per work-item.
    int block_depth = 1;   ///< Terms of each sum that are packed at a time.
    int tile_rows = 1;     ///< Rows of the result that are summed in registers.
    int tile_cols = 1;     ///< Columns of the result that are summed in registers.
    int vector_width = 1;  ///< Elements per register: 1, 2, 4, 8 or 16.
    int panel_tiles = 1;   ///< Tiles' worth of columns that are packed at once, if B is packed.
    int prefetch = 0;      ///< How many terms ahead packing asks for memory.
    int split_depth = 0;   ///< The shallowest slice that a deep product is split into; 0 for none.
    int split_groups = 1;  ///< Splitting stops at this many work-groups per compute unit.
  };
};

/// For any device: one work-item per element, and no local memory.
struct gemm_fallback {
  struct parameters {
    int group_rows = 1;  ///< Work-items down a work-group.
    int group_cols = 1;  ///< Work-items across a work-group.
  };
};

}  // namespace atidlas

ATIDLAS_DETAIL_ADAPT(atidlas::gemm::parameters, block_rows, block_cols, block_depth, tile_rows,
                     tile_cols, vector_width, lane_rows, fetch_depth, panel_blocks, slab_unroll,
                     split_depth, split_groups);
ATIDLAS_DETAIL_ADAPT(atidlas::gemm_cpu::parameters, block_rows, block_cols, block_depth, tile_rows,
                     tile_cols, vector_width, panel_tiles, prefetch, split_depth, split_groups);
ATIDLAS_DETAIL_ADAPT(atidlas::gemm_fallback::parameters, group_rows, group_cols);
