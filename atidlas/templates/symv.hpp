#pragma once

#include <atidlas/detail/reflection.hpp>

namespace atidlas {

/// A symmetric or Hermitian matrix times a vector, reading each stored element once. A work-group
/// sums the rows and the columns of one square block, and a second kernel adds the blocks in order.
/// In the parameters, rows are the direction in which the matrix is contiguous.
struct symv {
  struct parameters {
    int block = 64;        ///< The side of a work-group's block.
    int vector_width = 1;  ///< Elements per access: 1, 2, 4, 8 or 16.
    int group_rows = 1;    ///< Work-items down a work-group.
    int group_cols = 1;    ///< Work-items across a work-group.
    int streams = 1;       ///< Columns that a work-item reads side by side.
  };
};

}  // namespace atidlas

ATIDLAS_DETAIL_ADAPT(atidlas::symv::parameters, block, vector_width, group_rows, group_cols,
                     streams);
