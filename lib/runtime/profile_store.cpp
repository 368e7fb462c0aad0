#include "runtime/profile_store.hpp"

#include <atidlas/profiles.hpp>
#include <atomic>
#include <mutex>
#include <utility>

#include "profiles/lookup.hpp"
#include "profiles/sources.hpp"
#include "runtime/settings.hpp"

namespace atidlas {
namespace {

struct profile_store {
  std::mutex mutex;
  std::vector<profiles::profile_set> ranked;
  std::atomic<std::int64_t> generation = 0;
};

std::vector<profiles::profile_set> initial_profiles() {
  std::vector<profiles::profile_set> ranked;
  for (auto const& path : runtime::profile_paths()) ranked.push_back(profiles::read(path));
  ranked.push_back(profiles::shipped());
  return ranked;
}

profile_store& in_force() {
  // Never destroyed: a global object's destructor may still run a statement.
  // NOLINTNEXTLINE(*-avoid-non-const-global-variables)
  static auto* const store = new profile_store{{}, initial_profiles()};
  return *store;
}

}  // namespace

void load_profiles(std::string const& path) {
  profiles::profile_set loaded = profiles::read(path);
  profile_store& store = in_force();
  const std::lock_guard lock(store.mutex);
  store.ranked.insert(store.ranked.begin(), std::move(loaded));
  ++store.generation;
}

bool runtime::device_profile::refresh(device const& target) {
  profile_store& store = in_force();
  if (generation_ == store.generation) return false;
  const std::lock_guard lock(store.mutex);
  entries_ = profiles::entries_for(store.ranked, target);
  generation_ = store.generation;
  return true;
}

}  // namespace atidlas
