#pragma once

#include <atidlas/templates.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace atidlas {

/// A symmetric or Hermitian matrix times a vector, reading each stored element once. A work-group
/// sums the rows and the columns of one square block, and a second kernel adds the blocks in order.
/// In the parameters, rows are the direction in which the matrix is contiguous.
struct symv {
  static constexpr std::string_view name = "symv";
  static constexpr std::string_view operation = "symv";

  struct parameters {
    int block = 64;        ///< The side of a work-group's block.
    int vector_width = 1;  ///< Elements per access: 1, 2, 4, 8 or 16.
    int group_rows = 1;    ///< Work-items down a work-group.
    int group_cols = 1;    ///< Work-items across a work-group.
    int streams = 1;       ///< Columns that a work-item reads side by side.
  };

  static shape result_shape(std::span<const shape> operands);
  static std::vector<tuning_axis> search_space();
  static std::optional<std::string> why_invalid(parameters const& p);
  static std::optional<std::string> why_invalid(parameters const& p, kernel_form const& form,
                                                device_limits const& device);
  static std::string source(parameters const& p, kernel_form const& form);
  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device);
};

}  // namespace atidlas

ATIDLAS_DETAIL_ADAPT(atidlas::symv::parameters, block, vector_width, group_rows, group_cols,
                     streams);
