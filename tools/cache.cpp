#include <fmt/core.h>

#include <atidlas/error.hpp>
#include <filesystem>

#include "commands.hpp"
#include "runtime/hash.hpp"
#include "runtime/settings.hpp"

namespace atidlas::command {
namespace {

namespace fs = std::filesystem;

/// ATIDLAS_CACHE_DIR may name a folder that has other uses. All of ours are named by a digest.
bool is_digest(std::string const& name) {
  return name.size() == runtime::digest_length &&
         name.find_first_not_of("0123456789abcdef") == std::string::npos;
}

bool is_kernel(fs::directory_entry const& file) {
  const std::string name = file.path().filename().string();
  return is_digest(name.substr(0, name.find('.'))) && file.is_regular_file() &&
         (name.ends_with(".bin") || name.ends_with(".part"));
}

bool is_tuning(fs::directory_entry const& folder) {
  return is_digest(folder.path().filename().string());
}

/// Other processes share the folder, so what has gone since it was listed counts as nothing.
std::uintmax_t bytes_of(fs::directory_entry const& entry) {
  std::error_code not_a_file;
  const std::uintmax_t bytes = entry.file_size(not_a_file);
  return not_a_file ? 0 : bytes;
}

struct listing {
  listing(fs::path const& folder, bool (*is_ours)(fs::directory_entry const&)) {
    if (!fs::is_directory(folder)) return;
    for (fs::directory_entry const& entry : fs::directory_iterator(folder)) {
      if (!is_ours(entry)) continue;
      paths.push_back(entry.path());
      bytes += bytes_of(entry);
      std::error_code not_a_folder;
      for (auto const& file : fs::directory_iterator(entry, not_a_folder)) bytes += bytes_of(file);
    }
  }

  std::string describe(std::string_view noun) const {
    return fmt::format("{} ({})", counted(paths.size(), noun), describe_bytes(bytes));
  }

  std::vector<fs::path> paths;
  std::uintmax_t bytes = 0;
};

fs::path required_folder() {
  fs::path folder = runtime::cache_folder();
  if (folder.empty()) throw error("there is no cache; set ATIDLAS_CACHE_DIR or HOME");
  return folder;
}

struct cache {
  std::string contents() const {
    return kernels.describe("compiled kernel") + " and " + tunings.describe("interrupted tuning");
  }

  fs::path folder = required_folder();
  listing kernels{folder, is_kernel};
  listing tunings{folder / "tuning", is_tuning};
};

}  // namespace

void describe_cache() {
  const cache found;
  fmt::print("{}: {}\n", found.folder.string(), found.contents());
}

void clear_cache() {
  const cache found;
  for (fs::path const& file : found.kernels.paths) fs::remove(file);
  for (fs::path const& folder : found.tunings.paths) fs::remove_all(folder);
  const fs::path tuning = found.folder / "tuning";
  if (fs::is_directory(fs::symlink_status(tuning)) && fs::is_empty(tuning)) fs::remove(tuning);
  fmt::print("{}: removed {}\n", found.folder.string(), found.contents());
}

}  // namespace atidlas::command
