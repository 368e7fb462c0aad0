#pragma once

#include <atidlas/templates/gemv.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "ops/generator.hpp"

namespace atidlas::ops {

struct gemv_generator : gemv {
  static constexpr std::string_view name = "gemv";

  static std::vector<tuning_axis> search_space();
  static refusal why_invalid(parameters const& p);
  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device);
  static parameters adapted(parameters const& p, kernel_form const& form,
                            device_limits const& device);
  static std::string source(parameters const& p, kernel_form const& form,
                            std::string_view kernel = name);
  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device, std::string_view kernel = name);
};

struct gemv_cpu_generator : gemv_cpu {
  static constexpr std::string_view name = "gemv_cpu";

  static std::vector<tuning_axis> search_space();
  static refusal why_invalid(parameters const& p);
  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device);
  static std::string source(parameters const& p, kernel_form const& form,
                            std::string_view kernel = name);
  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device, std::string_view kernel = name);
};

}  // namespace atidlas::ops
