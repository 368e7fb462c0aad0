#pragma once

#include <atidlas/device.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "profiles/profile.hpp"

namespace atidlas::runtime {

/// One device's share of the profiles that are in force in the process.
class device_profile {
 public:
  /// In the order in which they are tried, and as of the last `load_profiles`.
  std::span<const profiles::entry> entries(device const& target);

 private:
  std::vector<profiles::entry> entries_;
  std::int64_t generation_ = -1;
};

}  // namespace atidlas::runtime
