#pragma once

#include <atidlas/device.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "profiles/profile.hpp"

namespace atidlas::runtime {

/// Adds a user's template, and puts in force the profiles that were waiting for it.
void enrol(detail::any_template const& family);

/// One device's share of the profiles that are in force in the process.
class device_profile {
 public:
  /// Takes in the profiles that were loaded since the last call, and returns whether there were
  /// any.
  bool refresh(device const& target);

  /// In the order in which they are tried.
  std::span<const profiles::entry> entries() const { return entries_; }

 private:
  std::vector<profiles::entry> entries_;
  std::int64_t generation_ = -1;
};

}  // namespace atidlas::runtime
