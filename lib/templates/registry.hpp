#pragma once

#include <atidlas/templates.hpp>
#include <span>
#include <string>
#include <string_view>
#include <typeindex>
#include <vector>

#include "templates/checks.hpp"

namespace atidlas::templates {

using detail::parameter_values;

/// No parameter is larger, so that a template can multiply three of them without a thought.
inline constexpr int largest_parameter = 1 << 20;

/// A `kernel_template` with its parameters as plain integers.
struct any_template {
  std::string_view name;
  std::string_view operation;
  std::type_index parameters_type;
  std::vector<detail::parameter_info> parameters;
  parameter_values defaults;
  refusal (*why_senseless)(parameter_values const&);
  refusal (*why_unsuited)(parameter_values const&, kernel_form const&, device_limits const&);
  std::string (*source)(parameter_values const&, kernel_form const&);
  launch_plan (*launches)(parameter_values const&, kernel_form const&, device_limits const&);
};

/// A template with its parameters: all that is needed to turn a form into kernels.
struct recipe {
  any_template const* family = nullptr;
  parameter_values values{};
};

std::span<const any_template> all_templates();

/// Why the parameters make no sense on any device.
refusal why_invalid(recipe const& r);

/// The template and its parameters, as the attributes of a profile's `<kernel>`.
std::string describe(recipe const& r);

}  // namespace atidlas::templates
