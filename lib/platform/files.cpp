#include "platform/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atidlas/error.hpp>
#include <cerrno>
#include <random>

#include "platform/descriptor.hpp"

namespace atidlas::platform {
namespace {

namespace fs = std::filesystem;

descriptor open_file(fs::path const& path, int flags, mode_t mode = 0) {
  return descriptor(open(path.c_str(), flags | O_CLOEXEC, mode));
}

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_all(descriptor const& file, std::string_view text, file_kind kind) {
  while (!text.empty()) {
    const ssize_t written = write(file.get(), text.data(), text.size());
    if (written < 0) return last_error();
    text.remove_prefix(written);
  }
  return kind == file_kind::cached || fsync(file.get()) == 0 ? std::error_code() : last_error();
}

/// Where the document's link leads. Only a file may be there.
fs::path place_of(fs::path const& document) {
  fs::path target = fs::weakly_canonical(fs::absolute(document));
  const fs::file_status old = fs::symlink_status(target);
  if (fs::is_symlink(old)) {
    throw profile_error(fmt::format(
        "{}: cannot be written: it is a symbolic link to {}, which does not exist; name that, or "
        "remove the link",
        document.string(), fs::read_symlink(target).string()));
  }
  if (fs::exists(old) && !fs::is_regular_file(old))
    throw profile_error(fmt::format("{}: cannot be written: it is not a file", document.string()));
  return target;
}

void remove_abandoned_parts(fs::path const& target) {
  const std::string prefix = target.filename().string() + '.';
  std::error_code unlisted;
  for (fs::path const& file : fs::directory_iterator(target.parent_path(), unlisted)) {
    const std::string name = file.filename().string();
    const std::size_t end = name.find_first_not_of("0123456789abcdef", prefix.size());
    if (name.starts_with(prefix) && end == prefix.size() + 8 && name.substr(end) == ".part")
      remove_if_abandoned(file);
  }
}

}  // namespace

// A writer holds a lock on its part, which ends with the process however that ends.
void write_atomically(fs::path const& path, std::string_view text, file_kind kind) {
  const bool is_document = kind == file_kind::document;
  const fs::path target = is_document ? place_of(path) : path;
  if (is_document) remove_abandoned_parts(target);

  while (true) {
    const fs::path aside = fmt::format("{}.{:08x}.part", target.string(), std::random_device{}());
    const descriptor file =
        open_file(aside, O_WRONLY | O_CREAT | O_EXCL, is_document ? 0666 : 0600);
    if (file.get() < 0) throw fs::filesystem_error("cannot write", path, last_error());
    flock(file.get(), LOCK_EX);
    if (!fs::exists(aside)) continue;  // Until it was locked, it looked abandoned.

    std::error_code failure = write_all(file, text, kind);
    if (!failure && is_document && fs::exists(target))
      fs::permissions(aside, fs::status(target).permissions(), failure);
    if (!failure) fs::rename(aside, target, failure);
    if (!failure) return;
    std::error_code ignored;
    fs::remove(aside, ignored);
    throw fs::filesystem_error("cannot write", path, failure);
  }
}

bool remove_if_abandoned(fs::path const& part) {
  const descriptor file = open_file(part, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  return file.get() >= 0 && flock(file.get(), LOCK_SH | LOCK_NB) == 0 && unlink(part.c_str()) == 0;
}

// A folder that cannot be opened shows when the document is written.
update_lock::update_lock(fs::path const& document)
    : descriptor_(
          open(place_of(document).parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (descriptor_ >= 0) flock(descriptor_, LOCK_EX);
}

update_lock::~update_lock() {
  if (descriptor_ < 0) return;
  flock(descriptor_, LOCK_UN);  // A child that was forked meanwhile has the descriptor too.
  close(descriptor_);
}

std::optional<std::string> read_own_file(fs::path const& path) {
  // A pipe would wait for a writer.
  const descriptor file = open_file(path, O_RDONLY | O_NONBLOCK);
  struct stat facts {};
  if (file.get() < 0 || fstat(file.get(), &facts) != 0 || facts.st_uid != geteuid() ||
      (facts.st_mode & (S_IWGRP | S_IWOTH)) != 0) {
    return std::nullopt;
  }
  std::string contents(facts.st_size, '\0');
  if (read(file.get(), contents.data(), contents.size()) != facts.st_size) return std::nullopt;
  return contents;
}

bool is_writable(fs::path const& folder) { return access(folder.c_str(), W_OK) == 0; }

void make_private_folder(fs::path const& folder) {
  std::error_code ignored;
  if (fs::create_directories(folder, ignored))
    fs::permissions(folder, fs::perms::owner_all, ignored);
}

}  // namespace atidlas::platform
