#pragma once

#include <atidlas/tune.hpp>
#include <functional>
#include <set>
#include <span>
#include <vector>

#include "tuner/journal.hpp"
#include "tuner/result_table.hpp"
#include "tuner/sampler.hpp"
#include "tuner/verifier.hpp"

namespace atidlas::tuner {

/// The tuning of one task.
///
/// It takes the workloads in turn, and searches for each until that stops paying. If the search
/// ends with a new leader, that is checked, timed on all the workloads, and joins the results.
class search {
 public:
  struct surroundings {
    job_writer* writer;
    worker_pool* workers;
    journal const* notes;
    tuning_report* report;
    /// Called after each round, and with `true` when the results have changed.
    std::function<void(result_table const&, bool)> announce;
  };

  /// It aims to stop at `end`, and does by the `deadline`, which must be the worker pool's.
  search(tuning_task const& s, device const& target, surroundings around,
         std::span<const profiles::entry> in_force, moment end, moment deadline);

  /// `seeds` are tried first. Throws `out_of_time` if the deadline cuts it short.
  void run(std::span<const ops::kernel_config> seeds);
  result_table const& table() const { return result_table_; }

 private:
  std::size_t resume();
  bool episode(std::size_t w, moment until, int patience);
  std::vector<ops::kernel_config> propose(std::size_t w, std::vector<job>& jobs);
  void record(std::size_t w, trial const& t);
  void reject(std::size_t w, ops::kernel_config const& r, fault why);
  void promote(std::size_t w);

  surroundings around_;
  moment start_ = now();
  moment end_;
  moment deadline_;
  sampler sampler_;
  verifier verifier_;
  result_table result_table_;
  seconds promotion_time_;                     ///< What the next should take.
  std::vector<std::vector<trial>> histories_;  ///< By workload, the fastest first.
  std::set<ops::kernel_config> rejected_;
  std::vector<ops::kernel_config> seeds_;
};

}  // namespace atidlas::tuner
