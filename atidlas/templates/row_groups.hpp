#pragma once

#include <atidlas/templates.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace atidlas {

/// The kernels of `sum_rows_by`. A work-item adds one column of one slice of the rows into sums of
/// its own, and a second kernel adds the slices in order, so there are no atomics.
struct row_groups {
  static constexpr std::string_view name = "row_groups";
  static constexpr std::string_view operation = "sum_rows_by";

  struct parameters {
    int group_size = 1;      ///< Work-items per work-group.
    int item_cols = 1;       ///< Columns per work-item.
    int split_depth = 1024;  ///< The fewest rows in a slice.
  };

  /// Of one group's sums, from the shapes of the values and the labels. How many groups there are
  /// is not an operand.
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

ATIDLAS_DETAIL_ADAPT(atidlas::row_groups::parameters, group_size, item_cols, split_depth);
