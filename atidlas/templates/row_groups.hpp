#pragma once

#include <atidlas/detail/reflection.hpp>

namespace atidlas {

/// The kernels of `sum_rows_by`. A work-item adds one column of one slice of the rows into sums of
/// its own, and a second kernel adds the slices in order, so there are no atomics.
struct row_groups {
  struct parameters {
    int group_size = 1;      ///< Work-items per work-group.
    int item_cols = 1;       ///< Columns per work-item.
    int split_depth = 1024;  ///< The fewest rows in a slice.
  };
};

}  // namespace atidlas

ATIDLAS_DETAIL_ADAPT(atidlas::row_groups::parameters, group_size, item_cols, split_depth);
