#pragma once

#include <string>
#include <string_view>

#include "profiles/profile.hpp"

namespace atidlas::profiles {

/// Reads and checks a profile document, whatever devices it is for. `file` is for messages.
profile_set parse(std::string_view xml, std::string const& file);

}  // namespace atidlas::profiles
