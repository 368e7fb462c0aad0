#pragma once

#include <algorithm>
#include <atidlas/device.hpp>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ir/kernel.hpp"
#include "planner/advice.hpp"
#include "profiles/lookup.hpp"
#include "profiles/predictor.hpp"
#include "runtime/given_recipes.hpp"

namespace atidlas::runtime {

/// What a profile can know of a kernel.
profiles::problem problem_of(ir::kernel const& k);

/// The entries for this come first. If it has narrow factors or less than IEEE's precision, those
/// for its type alone follow.
profiles::subject subject_of(ir::kernel const& k);

/// The whole program that a recipe makes of a kernel.
std::string source_of(ir::kernel const& k, templates::recipe const& recipe);

/// Its launches, for all of a batch.
launch_plan launches_of(ir::kernel const& k, templates::recipe const& recipe,
                        device_limits const& device);

/// A recipe that a profile or a caller offers. It is valid until the entries change.
struct offer {
  templates::recipe recipe;
  std::string_view origin;
};

/// Goes through what a device's profile entries offer for a kernel. It builds nothing.
class recipe_finder {
 public:
  explicit recipe_finder(atidlas::device const& target) : device_(&target) {}

  atidlas::device const& device() const { return *device_; }
  std::span<const profiles::entry> entries() const { return entries_; }
  void use(std::vector<profiles::entry> entries);

  /// The first offer that `accept` returns true for, or one without a template. A recipe that is
  /// `given` is the only offer.
  template <class Accept>
  offer first(ir::kernel const& k, templates::recipe const* given, Accept accept) {
    offer found;
    const auto takes = [&](templates::recipe const& recipe, std::string_view origin) {
      if (given == nullptr && is_wasteful(k, recipe)) return false;
      found = {adapted(k, recipe), origin};
      return accept(found);
    };
    if (given != nullptr) return takes(*given, "the caller") ? found : offer{};
    const profiles::problem problem = problem_of(k);
    // Beside a kernel for matrix units, a table keeps only the portable ones that beat it
    // somewhere.
    const auto takes_from = [&](profiles::measurements const& table) {
      bool were_units_refused = false;
      for (const std::uint8_t index : rank(table, k, problem)) {
        auto const& [recipe, origin] = table.kernels[index];
        const bool uses_units = recipe.family->on_trial != nullptr;
        if (were_units_refused && !uses_units) continue;
        if (takes(recipe, origin)) return true;
        were_units_refused = were_units_refused || (uses_units && !is_wasteful(k, recipe));
      }
      return false;
    };
    const auto takes_any = [&](profiles::subject const& s) {
      return std::ranges::any_of(entries_, [&](profiles::entry const& e) {
        return applies(e, s, problem) &&
               (e.measured ? takes_from(*e.measured) : takes(e.recipe, e.origin));
      });
    };
    const profiles::subject special = subject_of(k);
    const profiles::subject general{special.operation, k.type};
    return takes_any(special) || (special != general && takes_any(general)) ? found : offer{};
  }

  /// Why the device cannot run a recipe, as far as is known without building it.
  templates::refusal why_unsuited(ir::kernel const& k, templates::recipe const& recipe) const;

  /// A profile does not offer such a recipe. Unlike being unsuited, that depends on the sizes.
  bool is_wasteful(ir::kernel const& k, templates::recipe const& recipe) const;

  /// For a planner. It follows the entries, and `given`, as they change. `choose` gives the recipe
  /// that an update would run with.
  planning::advice advice(given_recipes const& given,
                          std::function<templates::recipe(ir::kernel const&)> choose) const;

 private:
  templates::recipe adapted(ir::kernel const& k, templates::recipe recipe) const;
  std::span<const std::uint8_t> rank(profiles::measurements const& table, ir::kernel const& k,
                                     profiles::problem const& problem);
  profiles::cost_terms cost(ir::kernel const& k, templates::recipe const& recipe,
                            profiles::problem const& p, std::int64_t compute_units);

  atidlas::device const* device_;
  std::vector<profiles::entry> entries_;
  std::map<profiles::measurements const*, profiles::predictor> predictors_;
  ir::kernel resized_;
};

}  // namespace atidlas::runtime
