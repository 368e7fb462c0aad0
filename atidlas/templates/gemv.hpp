#pragma once

#include <atidlas/detail/reflection.hpp>

// Two ways to reduce each row, or each column, of a matrix. `A * x` is the sum of each row of
// `A % each_row(x)`, so these kernels serve it and every `per_row` and `per_col` alike. A "line" is
// one of the rows or columns that are reduced. In the parameters, rows are the direction in which
// the matrix is contiguous, whatever its layout.

namespace atidlas {

/// For GPUs: the work-items that share a line meet in local memory.
struct gemv {
  struct parameters {
    int vector_width = 1;  ///< Elements per access: 1, 2, 4 or 8.
    int group_rows = 1;    ///< Work-items down a work-group: a power of two.
    int group_cols = 1;    ///< Work-items across a work-group: a power of two.
    int unroll = 1;        ///< Accesses that a work-item has in flight.
    int kept = 0;          ///< Elements that a work-item keeps in registers, for later passes.
    int split_depth = 0;   ///< The shortest slice that a line is split into; 0 for none.
    int split_groups = 1;  ///< Splitting stops at this many work-groups per compute unit.
    bool staged =
        false;  ///< Short columns that vectors do not fit are stored by way of local memory.
  };
};

/// For CPUs, and for any device: each work-item takes whole lines, in a group of its own.
struct gemv_cpu {
  struct parameters {
    int vector_width = 1;  ///< Elements per access: 1, 2, 4, 8 or 16.
    int block_lines = 1;   ///< The most lines per work-item: a multiple of `vector_width`.
    int unroll = 1;        ///< Turns along a line between compensated additions.
    int streams = 1;       ///< Columns that are read side by side.
    int prefetch = 0;      ///< How many rows ahead memory is asked for.
    int split_depth = 0;   ///< The fewest elements that are worth a work-group; 0 for no splitting.
    int split_groups = 1;  ///< Splitting stops at this many work-groups per compute unit.
  };
};

}  // namespace atidlas

ATIDLAS_DETAIL_ADAPT(atidlas::gemv::parameters, vector_width, group_rows, group_cols, unroll, kept,
                     split_depth, split_groups, staged);
ATIDLAS_DETAIL_ADAPT(atidlas::gemv_cpu::parameters, vector_width, block_lines, unroll, streams,
                     prefetch, split_depth, split_groups);
