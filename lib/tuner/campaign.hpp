#pragma once

#include <atidlas/tune.hpp>
#include <functional>
#include <set>
#include <span>
#include <vector>

#include "tuner/examiner.hpp"
#include "tuner/journal.hpp"
#include "tuner/search.hpp"
#include "tuner/standings.hpp"

namespace atidlas::tuner {

/// The tuning of one survey.
///
/// It takes the workloads in turn, and searches for each until that stops paying. If the search
/// ends with a new leader, that is checked, timed on all the workloads, and joins the standings.
class campaign {
 public:
  struct surroundings {
    job_writer* writer;
    laboratory* lab;
    journal const* notes;
    tuning_report* report;
    /// Called after each round, and with `true` when the standings have changed.
    std::function<void(standings const&, bool)> announce;
  };

  /// It aims to stop at `end`, and does by the `deadline`, which must be the laboratory's.
  campaign(survey const& s, device const& target, surroundings around,
           std::span<const profiles::entry> in_force, moment end, moment deadline);

  /// `seeds` are tried first. Throws `out_of_time` if the deadline cuts it short.
  void run(std::span<const templates::recipe> seeds);
  standings const& table() const { return standings_; }

 private:
  std::size_t resume();
  bool episode(std::size_t w, moment until, int patience);
  std::vector<templates::recipe> propose(std::size_t w, std::vector<job>& jobs);
  void record(std::size_t w, trial const& t);
  void reject(std::size_t w, templates::recipe const& r, fault why);
  void promote(std::size_t w);

  surroundings around_;
  moment start_ = now();
  moment end_;
  moment deadline_;
  search search_;
  examiner examiner_;
  standings standings_;
  seconds promotion_time_;                     ///< What the next should take.
  std::vector<std::vector<trial>> histories_;  ///< By workload, the fastest first.
  std::set<templates::recipe> rejected_;
  std::vector<templates::recipe> seeds_;
};

}  // namespace atidlas::tuner
