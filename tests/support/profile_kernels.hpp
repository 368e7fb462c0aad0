#pragma once

#include <map>
#include <string>
#include <vector>

#include "profiles/sources.hpp"
#include "support/devices.hpp"

namespace test {

struct profile_kernel {
  ad::ops::kernel_config config;
  ad::element_type type;
  ad::precision exactness;
  bool is_for_cpus;

  friend auto operator<=>(profile_kernel const&, profile_kernel const&) = default;
};

/// Each once, with a place where it stands.
std::map<profile_kernel, std::string> kernels_of(std::vector<ad::profiles::document> const& files);

struct check_sizes {
  ad::shape space;                       ///< Of elementwise work and reductions.
  std::vector<ad::problem_size> ragged;  ///< Of products.
  ad::problem_size deep;                 ///< Of one that is aligned, and worth splitting.
  std::vector<int64_t> sides;            ///< Of structured matrices.
};

/// Runs statements of the kernel's operation with it, and compares them with the host's.
void expect_right(profile_kernel const& k, check_sizes const& sizes);

}  // namespace test
