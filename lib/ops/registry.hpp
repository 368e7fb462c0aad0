#pragma once

#include <array>
#include <atidlas/templates.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ops/checks.hpp"

namespace atidlas::templates {

using detail::any_template;
using detail::parameter_values;

/// No parameter is larger, so that a template can multiply three of them without a thought.
inline constexpr int largest_parameter = 1 << 20;

/// The operations for which a profile chooses a strategy, and gemm's entries the kernel.
inline constexpr std::array<std::string_view, 2> composites{"symm", "trmm"};

/// A template with its parameters: all that is needed to turn a form into kernels.
struct kernel_config {
  any_template const* family = nullptr;
  parameter_values values{};

  friend auto operator<=>(kernel_config const&, kernel_config const&) = default;
};

/// The built-in templates and then the registered ones. Each lives for good.
std::vector<any_template const*> all_templates();

bool is_built_in(std::string_view operation);

/// Whether a template was registered by a user.
bool is_registered(any_template const& family);

/// Adds a user's template, unless it is there already, and returns whether it did. Throws
/// `profile_error` if its names are taken or could not stand in a profile, or if its default
/// parameters make no sense.
bool add_template(any_template const& family);

/// Why the parameters make no sense on any device.
refusal why_invalid(kernel_config const& r);

/// The template and its parameters, as the attributes of a profile's `<kernel>`.
std::vector<std::pair<std::string_view, std::string>> attributes_of(kernel_config const& r);

/// The same as XML.
std::string describe(kernel_config const& r);

}  // namespace atidlas::templates
