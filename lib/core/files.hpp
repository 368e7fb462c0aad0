#pragma once

#include <filesystem>
#include <string_view>

namespace atidlas::core {

/// Whether a file must survive a loss of power, or can be made again.
enum class worth : bool { replaceable, precious };

/// Writes a file aside and renames it, so that no reader sees a part and a failure changes nothing.
/// A symbolic link is followed, and permissions are kept. Throws `filesystem_error`.
void write_atomically(std::filesystem::path const& path, std::string_view text,
                      worth contents = worth::precious);

/// For code that will be run, so only its owner may enter it. A failure shows when it is used.
void make_private_folder(std::filesystem::path const& folder);

}  // namespace atidlas::core
