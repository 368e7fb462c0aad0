#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace atidlas::core {

enum class file_kind : bool {
  document,  ///< It must survive a loss of power, and keeps its permissions.
  cached,    ///< It can be made again, and is for its owner alone.
};

/// Writes a file aside, as NAME.*.part, and renames it, so that no reader sees a part and a failure
/// changes nothing. A document's symbolic link is followed. Throws `filesystem_error`.
void write_atomically(std::filesystem::path const& path, std::string_view text,
                      file_kind kind = file_kind::document);

/// Nothing if it cannot be read, or if someone other than this user could have written it.
std::optional<std::string> read_own_file(std::filesystem::path const& path);

/// For code that will be run, so only its owner may enter it. A failure shows when it is used.
void make_private_folder(std::filesystem::path const& folder);

}  // namespace atidlas::core
