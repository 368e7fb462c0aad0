#pragma once

#include <map>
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

  verdict judge(ir::kernel const& work, ops::kernel_config const& config);
  void forget_passing_failures();

 private:
  using self_check = std::pair<ops::kernel_config, element_type>;

  verdict hold(ops::kernel_config const& config, element_type type) const;

  program_cache const* programs_;
  std::map<self_check, verdict> verdicts_;
};

}  // namespace atidlas::runtime
