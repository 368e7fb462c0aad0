#pragma once

#include <atidlas/detail/reflection.hpp>

// Two ways to reduce whole arrays to scalars, with the elementwise work below and above. In their
// parameters, rows are the direction in which the operands are contiguous, whatever their layout.

namespace atidlas {

/// For GPUs: neighbouring work-items read neighbouring vectors, and meet in local memory.
struct reduction {
  struct parameters {
    int vector_width = 1;  ///< Elements per access: 1, 2 or 4.
    int group_rows = 1;    ///< Work-items down a work-group: a power of two.
    int group_cols = 1;    ///< Work-items across a work-group: a power of two.
    int unroll = 1;        ///< Accesses that a work-item has in flight.
    int split_depth = 0;   ///< The fewest elements that are worth a work-group; 0 for one group.
    int split_groups = 1;  ///< Splitting stops at this many work-groups per compute unit.
  };
};

/// For CPUs, and for any device: each work-item reads one run of memory, in a group of its own.
struct reduction_cpu {
  struct parameters {
    int vector_width = 1;  ///< Elements per access: 1, 2, 4, 8 or 16.
    int unroll = 1;        ///< Accesses between compensated additions.
    int streams = 1;       ///< Parts of a column that are read side by side.
    int prefetch = 0;      ///< How many rows ahead memory is asked for.
    int split_depth = 0;   ///< The fewest elements that are worth a work-group; 0 for one group.
    int split_groups = 1;  ///< Splitting stops at this many work-groups per compute unit.
  };
};

}  // namespace atidlas

ATIDLAS_DETAIL_ADAPT(atidlas::reduction::parameters, vector_width, group_rows, group_cols, unroll,
                     split_depth, split_groups);
ATIDLAS_DETAIL_ADAPT(atidlas::reduction_cpu::parameters, vector_width, unroll, streams, prefetch,
                     split_depth, split_groups);
