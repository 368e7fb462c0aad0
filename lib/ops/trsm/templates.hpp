#pragma once

#include <atidlas/templates/triangular.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "ops/descriptor.hpp"

namespace atidlas::ops {

struct trsm_generator : trsm {
  static constexpr std::string_view name = "trsm";

  static std::vector<tuning_axis> search_space();
  static refusal why_invalid(parameters const& p);
  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device);
  static std::string source(parameters const& p, kernel_form const& form,
                            std::string_view kernel = name);
  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device, std::string_view kernel = name);
  static bool takes_whole(parameters const& p, kernel_form const& form,
                          device_limits const& device);
  static parameters adapted(parameters p, kernel_form const& form, device_limits const& device);
};

any_template trsm_cpu_template();
any_template trsm_mma_template();
any_template trsm_direct_template();

/// The example of a solve in place, for `cols` right-hand sides.
void write_solve(example& e, std::int64_t cols);

}  // namespace atidlas::ops
