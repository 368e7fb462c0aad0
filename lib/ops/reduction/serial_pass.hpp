#pragma once

#include <atidlas/templates/gemv.hpp>
#include <string>
#include <string_view>

// The kernel of `gemv_cpu` and `reduction_cpu`, whose work-groups have one item.

namespace atidlas::templates {

std::string serial_pass_source(gemv_cpu::parameters const& p, kernel_form const& form,
                               std::string_view name);

launch_plan serial_pass_launches(gemv_cpu::parameters const& p, kernel_form const& form,
                                 std::string_view name, device_limits const& device);

}  // namespace atidlas::templates
