#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tuner/job_writer.hpp"
#include "tuner/tuning_task.hpp"
#include "tuner/worker_pool.hpp"

namespace atidlas::tuner {

/// Compares a candidate's results with those of a kernel that is trusted: on a task's checks the
/// one of last resort, and on a user's statement the one in force.
class verifier {
 public:
  verifier(tuning_task const& s, ops::kernel_config const& last_resort, job_writer& writer,
           worker_pool& workers);

  /// Of the checks that the device can run with this config.
  std::vector<job> jobs(ops::kernel_config const& r);
  /// Throws `rejection` unless the config is right on each of those that has been built. Returns
  /// whether there were any.
  bool verify(ops::kernel_config const& r);

 private:
  struct check {
    shared_workload statements;
    job reference;
    std::optional<std::vector<std::string>> expected{};
  };

  /// Empty if the trusted kernel fails too, as a user's may on operands that it was not meant for.
  std::vector<std::string> const& expected(check& c);

  job_writer* writer_;
  worker_pool* workers_;
  std::vector<check> checks_;
};

}  // namespace atidlas::tuner
