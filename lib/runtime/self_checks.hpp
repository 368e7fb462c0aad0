#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "ir/kernel.hpp"
#include "ops/registry.hpp"
#include "runtime/program_cache.hpp"

namespace atidlas::runtime {

/// Before a template may use more than a driver advertises, it must get a small product right with
/// the same instructions. A pass is kept on disk. A failure is kept only as long as the
/// context.
class self_checks {
 public:
  explicit self_checks(program_cache const& programs) : programs_(&programs) {}

  struct verdict {
    std::string failure{};  ///< Empty for a pass, and for a template that needs no self-check.
    bool may_pass = false;  ///< The device did not run it, perhaps for lack of resources.
  };

  /// The config that is tried, and the type of its factors.
  using self_check = std::pair<ops::kernel_config, element_type>;

  verdict judge(ir::kernel const& work, ops::kernel_config const& config);
  /// The self-check that `judge` would have to hold first, if any.
  std::optional<self_check> due(ir::kernel const& work, ops::kernel_config const& config) const;
  /// Holds one for a later `judge`, and throws nothing. Several threads may do this at once.
  void prefetch(self_check const& check);
  void forget_passing_failures();

 private:
  verdict hold(ops::kernel_config const& config, element_type type) const;

  program_cache const* programs_;
  std::mutex prefetching_;
  std::map<self_check, verdict> verdicts_;
};

}  // namespace atidlas::runtime
