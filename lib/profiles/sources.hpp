#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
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

/// The profiles that come with the library.
std::vector<document> shipped();

struct embedded_file {
  std::string_view name;
  std::string_view text;
};

/// The files of profiles/. The build writes this function.
std::span<const embedded_file> embedded_files();

}  // namespace atidlas::profiles
