#pragma once

#include <atidlas/device.hpp>
#include <atidlas/tune.hpp>
#include <filesystem>
#include <vector>

#include "profiles/sources.hpp"

namespace atidlas::tuner {

/// The profile file that a call of `tune` writes to.
class output {
 public:
  /// Throws `profile_error` now if the result could not be kept.
  output(device const& target, tuning_options const& options);

  std::filesystem::path const& path() const { return path_; }
  bool has_saved() const { return has_saved_; }
  /// What is to be improved on. The file comes first, unless it is in force in its own place.
  std::vector<profiles::entry> entries() const;
  /// Makes an empty profile, if there is no file.
  void create() const;
  void save(profiles::entry const& measured);

 private:
  profiles::document read() const;

  device const* device_;
  std::filesystem::path path_;
  bool is_own_;
  std::vector<profiles::profile_set> below_;
  bool has_saved_ = false;
};

}  // namespace atidlas::tuner
