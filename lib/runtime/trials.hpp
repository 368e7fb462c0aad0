#pragma once

#include <map>
#include <utility>

#include "ir/kernel.hpp"
#include "runtime/program_cache.hpp"
#include "templates/registry.hpp"

namespace atidlas::runtime {

/// Before a template may use more than a driver advertises, it must get a small product right with
/// the same instructions. A pass is kept on disk. A failure may be a passing one, and is kept only
/// as long as the context.
class trials {
 public:
  explicit trials(program_cache const& programs) : programs_(&programs) {}

  /// Nothing for a template that needs no trial.
  templates::refusal why_failed(ir::kernel const& work, templates::recipe const& recipe);

 private:
  using trial = std::pair<templates::recipe, element_type>;

  templates::refusal hold(trial const& t) const;

  program_cache const* programs_;
  std::map<trial, templates::refusal> verdicts_;
};

}  // namespace atidlas::runtime
