#pragma once

#include <atidlas/device.hpp>
#include <atidlas/tune.hpp>
#include <vector>

#include "profiles/profile.hpp"
#include "tuner/job_writer.hpp"
#include "tuner/workload.hpp"

namespace atidlas::tuner {

/// What is to become one `<measured>`.
struct tuning_task : profiles::subject {
  enum class source : std::uint8_t { built_in, listed, statement };

  source shapes = source::built_in;
  std::vector<shared_workload> workloads{};  ///< The most important first.
  /// Small, ragged, unit and offset ones, which a kernel must get right to be kept.
  std::vector<shared_workload> checks{};
  std::vector<profiles::condition> conditions{};
  double weight = 1;            ///< Its claim on the budget.
  bool speaks_for_all = false;  ///< The workloads stand for problems of every size.
};

/// Throws `profile_error` if the scope names what does not exist, or comes to nothing.
std::vector<tuning_task> tasks_of(tuning_scope const& scope, device const& target,
                                  precision allowed = precision::ieee);

/// One for each operation and type among the statements' kernels.
std::vector<tuning_task> tasks_of(shared_workload const& statements, job_writer& writer);

}  // namespace atidlas::tuner
