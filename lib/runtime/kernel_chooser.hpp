#pragma once

#include <atidlas/device.hpp>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "ir/kernel.hpp"
#include "runtime/program_cache.hpp"
#include "runtime/recipe_finder.hpp"
#include "runtime/settings.hpp"
#include "runtime/trials.hpp"
#include "templates/registry.hpp"

namespace atidlas::runtime {

/// How one kernel of a plan is to be run. It is valid until the device's profile is refreshed,
/// or the chooser forgets.
struct choice : offer {
  driver::program* program = nullptr;
};

signature signature_of(ir::kernel const& k, launch_plan const& plan);

/// Finds the first of the profiles' entries that applies to a kernel and that the device can run.
///
/// What became of each pair of kernel and recipe is remembered under a key of integers, so the
/// second time there is no text to build and nothing to allocate.
class kernel_chooser {
 public:
  static constexpr std::size_t most_outcomes = 4096;

  kernel_chooser(recipe_finder& finder, program_cache& programs, log_level log)
      : finder_(&finder), programs_(&programs), log_(log), trials_(programs) {}

  /// With its program built. A recipe that is `given` is the only candidate.
  choice choose(ir::kernel const& k, templates::recipe const* given);

  /// The same without building, so as far as is known; but a trial is held if one is due. Adds a
  /// line to `passed_over` for each candidate that gave way.
  offer foresee(ir::kernel const& k, templates::recipe const* given, std::string& passed_over);

  /// If it is full, drops all outcomes and programs, and returns true. Those that are still wanted
  /// come back from the disk.
  bool forget_if_full();

 private:
  using key = std::vector<std::uint32_t>;
  struct key_hash {
    std::size_t operator()(key const& words) const;
  };
  struct outcome {
    driver::program* program = nullptr;
    std::string refusal{};
    bool compiler_refused = false;
  };

  [[noreturn]] void give_up(ir::kernel const& k, templates::recipe const* given);
  /// Leaves the key of the pair in `key_`.
  outcome const* known(ir::kernel const& k, templates::recipe const& recipe, bool is_given);
  /// A caller's parameters are taken on trust, which is also how a trial's own are run.
  templates::refusal why_refused(ir::kernel const& k, templates::recipe const& recipe,
                                 bool is_given);
  outcome build(ir::kernel const& k, templates::recipe const& recipe, bool is_given);

  recipe_finder* finder_;
  program_cache* programs_;
  log_level log_;
  trials trials_;
  std::unordered_map<key, outcome, key_hash> outcomes_;
  key key_;
};

}  // namespace atidlas::runtime
