#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace atidlas::runtime {

/// Compiled programs, a file each: the digest of the binary, and then the binary.
///
/// It only ever saves time. A file that is damaged is a miss, one that cannot be written is left
/// out, and any number of processes may share the folder.
class disk_cache {
 public:
  /// With an empty path, nothing is kept.
  explicit disk_cache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  std::optional<std::string> load(std::string const& name) const;
  void store(std::string const& name, std::string_view binary) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace atidlas::runtime
