#pragma once

#include <atidlas/device.hpp>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "ir/kernel.hpp"
#include "ops/registry.hpp"
#include "runtime/config_lookup.hpp"
#include "runtime/hash.hpp"
#include "runtime/program_cache.hpp"
#include "runtime/self_checks.hpp"
#include "runtime/settings.hpp"

namespace atidlas::runtime {

/// How one kernel of a plan is to be run. It is valid until the device's profile is refreshed,
/// or the chooser forgets.
struct choice : offer {
  driver::program* program = nullptr;
};

signature signature_of(ir::kernel const& k, launch_plan const& plan);

/// Finds the first of the profiles' entries that applies to a kernel and that the device can run.
///
/// What became of each pair of kernel and config is remembered under a key of integers, so the
/// second time there is no text to build and nothing to allocate. A failure that may pass, such
/// as a lack of resources, is remembered for one statement, and 16 times longer whenever it recurs.
class kernel_chooser {
 public:
  static constexpr std::size_t most_outcomes = 4096;

  kernel_chooser(config_lookup& finder, program_cache& programs, log_level log, bool checks_loops)
      : finder_(&finder),
        programs_(&programs),
        log_(log),
        checks_loops_(checks_loops),
        self_checks_(programs) {}

  atidlas::device const& device() const { return finder_->device(); }
  /// Whether its programs take a `loop_flag`.
  bool checks_loops() const { return checks_loops_; }

  /// With their programs built, side by side. A config that is `given` is the only candidate.
  std::vector<choice> choose(std::span<const ir::kernel> kernels, given_configs const& given);
  /// What would be chosen if all that is still untried worked. It builds nothing, so the program is
  /// null unless it is known.
  choice expect(ir::kernel const& k, ops::kernel_config const* given);
  /// How often a candidate has given way. While this stands still, what is expected is chosen.
  std::int64_t refusals() const { return refusals_; }

  /// With its program built, among the profile's configs that `is_wanted` accepts.
  std::optional<choice> choose_among(
      ir::kernel const& k, std::function<bool(ops::kernel_config const&)> const& is_wanted);

  /// A choice without building, so as far as is known; but a self-check is held if one is due. Adds
  /// a line to `passed_over` for each candidate that gave way.
  offer foresee(ir::kernel const& k, ops::kernel_config const* given, std::string& passed_over);
  /// The same for a plan, with a text for each kernel.
  std::vector<choice> foresee(std::span<const ir::kernel> kernels, given_configs const& given,
                              std::span<std::string> passed_over);

  /// Returns true if earlier choices no longer hold: a failure is due to be tried again, or it was
  /// full and has dropped all programs. Those that are still wanted come back from the disk.
  bool begin_statement();

 private:
  static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

  using key = std::vector<std::uint32_t>;
  struct outcome {
    driver::program* program = nullptr;
    std::string refusal{};
    bool compiler_refused = false;
    bool may_pass = false;
    std::int64_t pause = 0;       ///< In statements,
    std::int64_t expiry = never;  ///< as is this.
  };

  choice choose(ir::kernel const& k, ops::kernel_config const* given);
  /// Builds the expected programs that are missing, and holds their self-checks, each on a core.
  void prefetch(std::span<const ir::kernel> kernels, std::span<const choice> expected,
                given_configs const& given);
  [[noreturn]] void give_up(ir::kernel const& k, ops::kernel_config const* given);
  /// Leaves the key of the pair in `key_`.
  outcome const* known(ir::kernel const& k, ops::kernel_config const& config, bool is_given);
  /// A caller's parameters are taken on trust, which is also how a self-check's own are run.
  outcome screen(ir::kernel const& k, ops::kernel_config const& config, bool is_given);
  std::string source_for(ir::kernel const& k, ops::kernel_config const& config) const;
  outcome build(ir::kernel const& k, ops::kernel_config const& config, bool is_given);
  /// Null if the device cannot run it.
  driver::program* program_for(ir::kernel const& k, offer const& candidate, bool is_given);

  config_lookup* finder_;
  program_cache* programs_;
  log_level log_;
  bool checks_loops_;
  self_checks self_checks_;
  std::unordered_map<key, outcome, words_hash> outcomes_;
  key key_;
  std::int64_t statements_ = 0;
  std::int64_t refusals_ = 0;
  std::int64_t next_expiry_ = never;
};

}  // namespace atidlas::runtime
