#pragma once

#include <atidlas/device.hpp>
#include <string_view>
#include <vector>

#include "profiles/lookup.hpp"
#include "tuner/examples.hpp"

// The sizes and layouts at which the built-in operations are timed, and checked.

namespace atidlas::tuner {

std::vector<example_form> timed_forms(profiles::subject const& of, bool fused,
                                      device const& target);

std::vector<example_form> checked_forms(std::string_view operation, bool fused);

}  // namespace atidlas::tuner
