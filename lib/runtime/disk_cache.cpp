#include "runtime/disk_cache.hpp"

#include <fmt/core.h>

#include <fstream>
#include <random>
#include <sstream>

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
  std::error_code failure;
  // The files are code that will be run, so the folder is its owner's alone.
  if (fs::create_directories(folder_, failure))
    fs::permissions(folder_, fs::perms::owner_all, failure);

  // Written aside and renamed, so that no reader sees a part.
  const fs::path aside = folder_ / fmt::format("{}.{:08x}.part", name, std::random_device{}());
  std::ofstream out(aside, std::ios::binary);
  out << digest(binary) << binary;
  out.close();
  if (out) fs::rename(aside, folder_ / (name + ".bin"), failure);
  if (!out || failure) fs::remove(aside, failure);
}

}  // namespace atidlas::runtime
