#pragma once

#include <array>
#include <atidlas/detail/reflection.hpp>
#include <string_view>

namespace atidlas {

/// How the work-items of an elementwise kernel share the elements.
enum class fetch_policy {
  strided,      ///< Neighbouring items take neighbouring vectors, as a GPU likes.
  contiguous,   ///< Each item takes one run of memory, as a CPU likes.
  local,        ///< Square tiles; operands of the other layout are turned in local memory.
  interleaved,  ///< Neighbouring items take neighbouring elements, several times over.
};

constexpr std::array<std::string_view, 4> enumerator_names(fetch_policy /*any*/) {
  return {"strided", "contiguous", "local", "interleaved"};
}

/// Any elementwise statement, as one kernel.
struct matrix_axpy {
  /// Rows are the direction in which the target is contiguous, whatever its layout.
  struct parameters {
    int vector_width = 1;  ///< Elements per access: 1, 2, 4, 8 or 16.
    int group_rows = 1;    ///< Work-items down a work-group.
    int group_cols = 1;    ///< Work-items across a work-group.
    int row_groups = 0;    ///< The most work-groups down the matrix, or 0 for no limit.
    int col_groups = 0;    ///< The most work-groups across the matrix, or 0 for no limit.
    int steps = 1;         ///< Turns of work that are worth one more work-group.
    fetch_policy fetch = fetch_policy::strided;
    int prefetch = 0;  ///< How many rows ahead a CPU is asked for memory.
  };
};

}  // namespace atidlas

ATIDLAS_DETAIL_ADAPT(atidlas::matrix_axpy::parameters, vector_width, group_rows, group_cols,
                     row_groups, col_groups, steps, fetch, prefetch);
