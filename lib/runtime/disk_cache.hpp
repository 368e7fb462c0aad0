#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace atidlas::runtime {

/// Compiled programs, a file each: the digest of the binary, and then the binary.
///
/// It only ever saves time. A file that is damaged or another user's is a miss, one that cannot be
/// written is left out, and any number of processes may share the folder. A store removes what
/// killed ones left half written.
class disk_cache {
 public:
  /// Past this, a store removes the files that have been unused for longest.
  static constexpr std::uintmax_t most_bytes = std::uintmax_t{1} << 30;

  struct file {
    std::filesystem::path path;
    std::uintmax_t bytes;
    std::filesystem::file_time_type last_use;
  };

  /// With an empty path, nothing is kept.
  explicit disk_cache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  bool is_off() const { return folder_.empty(); }

  /// A name is a digest.
  std::optional<std::string> load(std::string const& name) const;
  void store(std::string const& name, std::string_view binary) const;

  /// With what killed processes left half written, but nothing else that shares the folder.
  std::vector<file> files() const;

 private:
  std::filesystem::path path_of(std::string const& name) const { return folder_ / (name + ".bin"); }
  void trim() const;

  std::filesystem::path folder_;
};

}  // namespace atidlas::runtime
