#pragma once

#include <atidlas/device.hpp>
#include <string>
#include <string_view>

#include "profiles/profile.hpp"
#include "profiles/sources.hpp"

namespace atidlas::profiles {

inline constexpr std::string_view empty_file = R"(<profiles version="1"/>)";

/// The text of a profile file with a `<measured>` put ahead of all else that it has for a device.
///
/// Earlier ones that could never apply after it are dropped, and the rest of the file stays. An
/// empty text is a new file.
std::string updated(document const& file, device const& target, entry const& measured);

}  // namespace atidlas::profiles
