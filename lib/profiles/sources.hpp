#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "profiles/profile.hpp"

namespace atidlas::profiles {

/// A profile file, or the `.xml` files of a folder in the order of their names.
profile_set read(std::filesystem::path const& path);

/// The profiles that come with the library.
profile_set shipped();

struct embedded_file {
  std::string_view name;
  std::string_view text;
};

/// The files of profiles/. The build writes this function.
std::span<const embedded_file> embedded_files();

}  // namespace atidlas::profiles
