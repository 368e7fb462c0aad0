#pragma once

#include <filesystem>
#include <string_view>

namespace atidlas::core {

/// Writes a file aside and renames it, so that no reader sees a part and a failure changes nothing.
/// A symbolic link is followed. Throws `std::filesystem::filesystem_error`.
void write_atomically(std::filesystem::path const& path, std::string_view text);

}  // namespace atidlas::core
