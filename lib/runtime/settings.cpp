#include "runtime/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atidlas/error.hpp>
#include <sstream>

#include "core/element_types.hpp"
#include "core/text.hpp"

namespace atidlas::runtime {
namespace {

namespace fs = std::filesystem;

/// Ours under an XDG base directory.
fs::path xdg_folder(char const* variable, char const* default_in_home) {
  if (const fs::path base = core::environment(variable); base.is_absolute())
    return base / "atidlas";
  const fs::path home = core::environment("HOME");
  return home.empty() ? home : home / default_in_home / "atidlas";
}

}  // namespace

log_level requested_log_level() {
  const std::string value = core::folded(core::environment("ATIDLAS_LOG"));
  if (value.empty()) return log_level::none;
  if (value == "launches") return log_level::launches;
  if (value == "source") return log_level::source;
  throw error(fmt::format(R"(ATIDLAS_LOG is "{}", and must be "launches" or "source")", value));
}

precision requested_precision() {
  const std::string value = core::folded(core::environment("ATIDLAS_PRECISION"));
  if (value.empty()) return precision::ieee;
  const auto* const found = std::ranges::find(core::precision_names, value);
  if (found != core::precision_names.end())
    return static_cast<precision>(found - core::precision_names.begin());
  throw error(
      fmt::format(R"(ATIDLAS_PRECISION is "{}", and must be "ieee", "split" or "tf32")", value));
}

fs::path cache_folder() {
  const fs::path given = core::environment("ATIDLAS_CACHE_DIR");
  if (given == "off") return {};
  return given.empty() ? xdg_folder("XDG_CACHE_HOME", ".cache") : given;
}

fs::path tuning_folder() {
  const fs::path cache = cache_folder();
  return cache.empty() ? cache : cache / "tuning";
}

fs::path own_profile_folder() {
  const fs::path data = xdg_folder("XDG_DATA_HOME", ".local/share");
  return data.empty() ? data : data / "profiles";
}

std::vector<fs::path> profile_paths() {
  std::vector<fs::path> paths;
  std::istringstream list{std::string(core::environment("ATIDLAS_PROFILES"))};
  for (std::string path; std::getline(list, path, ':');) {
    if (!path.empty()) paths.emplace_back(path);
  }
  std::error_code unreachable;
  if (const fs::path own = own_profile_folder(); fs::exists(own, unreachable)) paths.push_back(own);
  return paths;
}

}  // namespace atidlas::runtime
