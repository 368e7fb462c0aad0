#include "runtime/disk_cache.hpp"

#include <fstream>
#include <sstream>

#include "core/files.hpp"
#include "runtime/hash.hpp"

namespace atidlas::runtime {

namespace fs = std::filesystem;

std::optional<std::string> disk_cache::load(std::string const& name) const {
  if (folder_.empty()) return std::nullopt;
  std::ostringstream contents;
  contents << std::ifstream(folder_ / (name + ".bin"), std::ios::binary).rdbuf();
  const std::string file = std::move(contents).str();
  if (file.size() <= digest_length) return std::nullopt;
  std::string binary = file.substr(digest_length);
  if (!file.starts_with(digest(binary))) return std::nullopt;
  return binary;
}

void disk_cache::store(std::string const& name, std::string_view binary) const {
  if (folder_.empty() || binary.empty()) return;
  core::make_private_folder(folder_);
  try {
    core::write_atomically(folder_ / (name + ".bin"), digest(binary).append(binary),
                           core::worth::replaceable);
  } catch (fs::filesystem_error const&) {  // NOLINT(bugprone-empty-catch): it only costs time.
  }
}

}  // namespace atidlas::runtime
