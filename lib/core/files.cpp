#include "core/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>

namespace atidlas::core {
namespace {

namespace fs = std::filesystem;

class open_file {
 public:
  open_file(fs::path const& path, int flags, mode_t mode = 0)
      : descriptor_(open(path.c_str(), flags | O_CLOEXEC, mode)) {}
  open_file(open_file const&) = delete;
  open_file& operator=(open_file const&) = delete;
  ~open_file() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  /// Negative if it could not be opened.
  int get() const { return descriptor_; }

 private:
  int descriptor_;
};

std::error_code write_new(fs::path const& path, std::string_view text, file_kind kind) {
  const auto failure = [] { return std::error_code(errno, std::generic_category()); };
  const open_file file(path, O_WRONLY | O_CREAT | O_EXCL, kind == file_kind::cached ? 0600 : 0666);
  if (file.get() < 0) return failure();
  while (!text.empty()) {
    const ssize_t written = write(file.get(), text.data(), text.size());
    if (written < 0) return failure();
    text.remove_prefix(written);
  }
  return kind == file_kind::cached || fsync(file.get()) == 0 ? std::error_code() : failure();
}

}  // namespace

void write_atomically(fs::path const& path, std::string_view text, file_kind kind) {
  const bool is_document = kind == file_kind::document;
  const fs::path target = is_document ? fs::weakly_canonical(path) : path;
  const fs::file_status old = fs::symlink_status(target);
  const bool replaces_document = is_document && fs::exists(old);
  if (replaces_document && !fs::is_regular_file(old))
    throw fs::filesystem_error("not a file", path, make_error_code(std::errc::invalid_argument));

  const fs::path aside = fmt::format("{}.{:08x}.part", target.string(), std::random_device{}());
  std::error_code failure = write_new(aside, text, kind);
  if (!failure && replaces_document) fs::permissions(aside, old.permissions(), failure);
  if (!failure) fs::rename(aside, target, failure);
  if (!failure) return;
  std::error_code ignored;
  fs::remove(aside, ignored);
  throw fs::filesystem_error("cannot write", path, failure);
}

std::optional<std::string> read_own_file(fs::path const& path) {
  const open_file file(path, O_RDONLY | O_NONBLOCK);  // A pipe would wait for a writer.
  struct stat facts {};
  if (file.get() < 0 || fstat(file.get(), &facts) != 0 || facts.st_uid != geteuid() ||
      (facts.st_mode & (S_IWGRP | S_IWOTH)) != 0) {
    return std::nullopt;
  }
  std::string contents(facts.st_size, '\0');
  if (read(file.get(), contents.data(), contents.size()) != facts.st_size) return std::nullopt;
  return contents;
}

void make_private_folder(fs::path const& folder) {
  std::error_code ignored;
  if (fs::create_directories(folder, ignored))
    fs::permissions(folder, fs::perms::owner_all, ignored);
}

}  // namespace atidlas::core
