#include "core/files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>

namespace atidlas::core {
namespace {

namespace fs = std::filesystem;

std::error_code write_new(fs::path const& path, std::string_view text, worth contents) {
  std::FILE* const file = std::fopen(path.c_str(), "wbx");
  if (file == nullptr) return {errno, std::generic_category()};
  const bool is_written = std::fwrite(text.data(), 1, text.size(), file) == text.size() &&
                          std::fflush(file) == 0 &&
                          (contents == worth::replaceable || fsync(fileno(file)) == 0);
  const int cause = is_written ? 0 : errno;
  return {std::fclose(file) == 0 ? cause : errno, std::generic_category()};
}

}  // namespace

void write_atomically(fs::path const& path, std::string_view text, worth contents) {
  const fs::path target = fs::weakly_canonical(path);
  const fs::file_status old = fs::symlink_status(target);
  if (fs::exists(old) && !fs::is_regular_file(old))
    throw fs::filesystem_error("not a file", path, make_error_code(std::errc::invalid_argument));

  const fs::path aside = fmt::format("{}.{:08x}.part", target.string(), std::random_device{}());
  std::error_code failure = write_new(aside, text, contents);
  if (!failure && fs::exists(old)) fs::permissions(aside, old.permissions(), failure);
  if (!failure) fs::rename(aside, target, failure);
  if (!failure) return;
  std::error_code ignored;
  fs::remove(aside, ignored);
  throw fs::filesystem_error("cannot write", path, failure);
}

void make_private_folder(fs::path const& folder) {
  std::error_code ignored;
  if (fs::create_directories(folder, ignored))
    fs::permissions(folder, fs::perms::owner_all, ignored);
}

}  // namespace atidlas::core
