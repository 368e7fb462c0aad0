#pragma once

#include <atidlas/device.hpp>
#include <optional>
#include <vector>

#include "planner/planner.hpp"
#include "runtime/config_lookup.hpp"
#include "tuner/protocol.hpp"
#include "tuner/workload.hpp"

namespace atidlas::tuner {

/// Does what an engine does with statements, but builds no program and launches nothing.
class job_writer {
 public:
  /// A question that was put to the profile, and its answer.
  struct use : profiles::subject {
    profiles::problem problem;
    ops::kernel_config config;
  };

  job_writer(device const& target, std::vector<profiles::entry> entries,
             precision allowed = precision::ieee);

  precision allowed() const { return allowed_; }

  /// With `given` for the kernels of its operation, or else as the entries say. Nothing
  /// if the device cannot run that.
  std::optional<job> write(workload const& w, ops::kernel_config const* given = nullptr);
  /// It is valid until the next call.
  planning::kernel_list& plan(workload const& w, ops::kernel_config const* given = nullptr);
  /// Whether a table in force has this very problem.
  bool is_measured(use const& u) const;
  /// Whether one that has no limit to its reach applies to it.
  bool is_predicted(use const& u) const;
  /// Those of the last call, in order.
  std::span<const use> uses() const { return uses_; }

 private:
  ops::kernel_config choose(ir::kernel const& k);

  precision allowed_;
  runtime::config_lookup finder_;
  ops::kernel_config const* given_ = nullptr;  ///< Of the call that is under way.
  runtime::given_configs none_;  ///< A candidate runs under the profile's strategies, as if kept.
  planning::planner planner_;
  std::vector<use> uses_;
};

}  // namespace atidlas::tuner
