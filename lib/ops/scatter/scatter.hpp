#pragma once

#include <atidlas/templates.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace atidlas::templates {

/// Writes rows where their indices say, with a work-item for each element that is written.
struct scatter {
  static constexpr std::string_view name = "scatter";
  static constexpr std::string_view operation = "put_rows";

  struct parameters {
    int group_size = 1;
  };

  static shape result_shape(std::span<const shape> operands) { return operands.front(); }
  static std::vector<tuning_axis> search_space() { return {{"group_size", {1, 64, 256}}}; }
  static std::optional<std::string> why_invalid(parameters const& p);
  static std::optional<std::string> why_invalid(parameters const& p, kernel_form const& form,
                                                device_limits const& device);
  static bool takes_whole(parameters const& /*p*/, kernel_form const& /*form*/,
                          device_limits const& /*device*/) {
    return true;
  }
  static std::string source(parameters const& p, kernel_form const& form);
  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device);
};

}  // namespace atidlas::templates

ATIDLAS_DETAIL_ADAPT(atidlas::templates::scatter::parameters, group_size);
