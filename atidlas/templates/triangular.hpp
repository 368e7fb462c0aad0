#pragma once

#include <array>
#include <atidlas/detail/reflection.hpp>
#include <cstdint>
#include <string_view>

// Ways to solve with a triangle in place: `trsv` for one right-hand side, and `trsm` for several.
// A triangle of more than `chunk_rows` rows is first cut into chunks that products join, unless it
// is a band that is narrower than that. With 0 there is no such limit.

namespace atidlas {

/// Where the blocks of a triangle are read from.
enum class triangle_store : std::uint8_t {
  none,    ///< The triangle itself. Only the inverses of its diagonal blocks are packed.
  buffer,  ///< A packed copy.
  image,   ///< A packed copy in a 2-D image, or in a buffer on a device without images.
};

constexpr std::array<std::string_view, 3> enumerator_names(triangle_store /*any*/) {
  return {"none", "buffer", "image"};
}

/// For GPUs: one kernel inverts the diagonal blocks, and in another each work-group takes a panel
/// of the right-hand sides down the blocks.
struct trsm {
  struct parameters {
    int block = 8;       ///< The side of a block of the triangle: a multiple of 8.
    int block_cols = 1;  ///< Right-hand sides per work-group: a power of two.
    int tile_rows = 1;   ///< Rows of a block per work-item.
    int tile_cols = 1;   ///< Right-hand sides per work-item.
    int lanes = 1;       ///< Work-items that share the terms of one tile.
    triangle_store store = triangle_store::none;
    /// Each row of blocks has work-groups of its own, which wait for those before. OpenCL does not
    /// promise that this ends, so it is only for devices where it is known to.
    bool by_ticket = false;
    int chunk_rows = 0;
    /// Rows of blocks that a launch solves, while other work-groups subtract from the later rows
    /// what the launch before it found. With 0, one launch solves them all.
    int wave_blocks = 0;
  };
};

/// The same kernels for one right-hand side, which is not worth packing a triangle for.
struct trsv {
  struct parameters {
    int block = 8;
    int lanes = 1;  ///< Work-items that share a row.
    bool by_ticket = false;
    int chunk_rows = 0;
    int wave_blocks = 0;
  };
};

/// For CPUs, and for any device: substitution through a packed triangle, with a right-hand side in
/// each lane of a vector.
struct trsm_cpu {
  struct parameters {
    int vector_width = 1;  ///< Elements per register: 1, 2, 4, 8 or 16.
    int tile_rows = 1;     ///< Rows that are solved in registers.
    int tile_cols = 1;     ///< Right-hand sides that are: a multiple of `vector_width`.
    int workers = 64;      ///< The most work-items, each of which has scratch for one strip.
    int chunk_rows = 0;
  };
};

/// For CPUs, and for any device: substitution by one work-item, which reads the triangle in order.
struct trsv_cpu {
  struct parameters {
    int vector_width = 1;  ///< Elements per access: 1, 2, 4, 8 or 16.
    int streams = 1;       ///< Rows or columns that are read side by side.
    int chunk_rows = 0;
  };
};

}  // namespace atidlas

ATIDLAS_DETAIL_ADAPT(atidlas::trsm::parameters, block, block_cols, tile_rows, tile_cols, lanes,
                     store, by_ticket, chunk_rows, wave_blocks);
ATIDLAS_DETAIL_ADAPT(atidlas::trsv::parameters, block, lanes, by_ticket, chunk_rows, wave_blocks);
ATIDLAS_DETAIL_ADAPT(atidlas::trsm_cpu::parameters, vector_width, tile_rows, tile_cols, workers,
                     chunk_rows);
ATIDLAS_DETAIL_ADAPT(atidlas::trsv_cpu::parameters, vector_width, streams, chunk_rows);
