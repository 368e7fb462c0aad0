#pragma once

#include <atidlas/device.hpp>
#include <string>

#include "profiles/profile.hpp"
#include "profiles/sources.hpp"

namespace atidlas::profiles {

/// The text of a profile file with a `<measured>` put ahead of all else that it has for a device.
///
/// Earlier ones that could never apply after it are dropped, and the rest of the file stays. An
/// empty text is a new file. The entry has one type, and only flags in its conditions.
std::string updated(document const& file, device const& target, entry const& measured);

}  // namespace atidlas::profiles
