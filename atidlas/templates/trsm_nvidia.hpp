#pragma once

#include <atidlas/templates/triangular.hpp>
#include <optional>
#include <string>
#include <vector>

namespace atidlas {

/// `trsm` for doubles on the tensor cores of sm_90 and later: each warp takes 16 right-hand sides
/// down the blocks.
struct trsm_mma : detail::solve_template {
  static constexpr std::string_view name = "trsm_mma";
  static constexpr std::string_view operation = "trsm";

  struct parameters {
    int block = 8;        ///< The side of a block of the triangle: 8, 16 or 32.
    int block_cols = 16;  ///< Right-hand sides per work-group: a power of two from 16.
    int chunk_rows = 16;  ///< A multiple of `block`. So many rows of them are in local memory.
  };

  static std::vector<tuning_axis> search_space();
  static std::optional<std::string> why_invalid(parameters const& p);
  static std::optional<std::string> why_invalid(parameters const& p, kernel_form const& form,
                                                device_limits const& device);
  static std::string source(parameters const& p, kernel_form const& form);
  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device);

 private:
  friend detail::planner_hooks;

  static bool takes_whole(parameters const& p, kernel_form const& form,
                          device_limits const& device);
};

}  // namespace atidlas

ATIDLAS_DETAIL_ADAPT(atidlas::trsm_mma::parameters, block, block_cols, chunk_rows);
