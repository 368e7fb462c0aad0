#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "profiles/profile.hpp"

namespace atidlas::profiles {

/// The size of the largest file that is read.
inline constexpr std::uintmax_t most_mebibytes = 4;

struct document {
  std::string file;
  std::string text;
};

/// A profile file, or the `.xml` files of a folder in the order of their names.
std::vector<document> read(std::filesystem::path const& path);

/// The profiles in documents, but for those of custom templates that are not registered yet.
profile_set parse_all(std::vector<document> const& documents);

/// The files of profiles/, which come with the library. The build writes this function.
std::vector<document> shipped();

}  // namespace atidlas::profiles
