#pragma once

#include <atidlas/templates.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The kernels at the bottom of the factorizations. Each is one work-group, of any size, and takes
// at most `block` columns. No statement calls them, so their parameters are not public.

namespace atidlas::templates {

struct factor_template {
  struct parameters {
    int block = 1;
    int group_size = 1;  ///< A power of two.
  };

  static shape result_shape(std::span<const shape> operands) { return operands.front(); }
  static std::vector<tuning_axis> search_space();
  static std::optional<std::string> why_invalid(parameters const& p);
  static bool takes_whole(parameters const& p, kernel_form const& form,
                          device_limits const& /*device*/) {
    return form.size().n <= p.block;
  }
};

/// Factors a diagonal block in registers.
struct cholesky_block : factor_template {
  static constexpr std::string_view name = "cholesky_block";
  static constexpr std::string_view operation = "cholesky";

  using factor_template::why_invalid;
  static std::optional<std::string> why_invalid(parameters const& p, kernel_form const& form,
                                                device_limits const& device);
  static std::string source(parameters const& p, kernel_form const& form);
  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device);
};

/// Factors a panel of any height where it lies, and a second kernel swaps the rows beside it.
struct lu_panel : factor_template {
  static constexpr std::string_view name = "lu_panel";
  static constexpr std::string_view operation = "lu";

  using factor_template::why_invalid;
  static std::optional<std::string> why_invalid(parameters const& p, kernel_form const& form,
                                                device_limits const& device);
  static std::string source(parameters const& p, kernel_form const& form);
  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device);
};

}  // namespace atidlas::templates

ATIDLAS_DETAIL_ADAPT(atidlas::templates::factor_template::parameters, block, group_size);
