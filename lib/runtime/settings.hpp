#pragma once

#include <atidlas/types.hpp>
#include <filesystem>
#include <vector>

// What the environment says. A folder is empty if not even HOME is set.

namespace atidlas::runtime {

enum class log_level { none, launches, source };

/// Throws if ATIDLAS_LOG has a value that means nothing.
log_level requested_log_level();

/// Likewise for ATIDLAS_PRECISION.
precision requested_precision();

/// Empty if nothing is to be kept.
std::filesystem::path cache_folder();

/// The part of it that has a folder, named by a digest, for each tuning that has not finished.
std::filesystem::path tuning_folder();

/// Where the user's own profiles are.
std::filesystem::path own_profile_folder();

/// The files and folders of ATIDLAS_PROFILES, and then the user's own folder if it exists.
std::vector<std::filesystem::path> profile_paths();

}  // namespace atidlas::runtime
