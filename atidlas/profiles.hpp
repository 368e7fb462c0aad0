#pragma once

#include <string>

namespace atidlas {

/// Puts a profile file, or every `.xml` file in a folder, in force in all contexts, ahead of the
/// profiles loaded before. Throws `profile_error`, and changes nothing, if any file is bad.
void load_profiles(std::string const& path);

}  // namespace atidlas
