#include "core/files.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <random>

namespace atidlas::core {

namespace fs = std::filesystem;

void write_atomically(fs::path const& path, std::string_view text) {
  const fs::path target = fs::weakly_canonical(path);
  const fs::path aside = fmt::format("{}.{:08x}.part", target.string(), std::random_device{}());
  std::ofstream out(aside, std::ios::binary);
  out << text;
  out.close();
  std::error_code failure(out ? 0 : errno, std::generic_category());
  if (out) fs::rename(aside, target, failure);
  if (out && !failure) return;
  std::error_code ignored;
  fs::remove(aside, ignored);
  throw fs::filesystem_error("cannot write", path, failure);
}

}  // namespace atidlas::core
