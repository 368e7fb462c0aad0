#pragma once

#include <atidlas/tune.hpp>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tuner/job_writer.hpp"
#include "tuner/tuning_task.hpp"
#include "tuner/worker_pool.hpp"

namespace atidlas::tuner {

/// A job whose time is known, for others to be timed against.
struct pacemaker {
  job work;
  double time = 0;
};

/// The time of a job that was built. It takes turns with the pacemaker, and only their ratio
/// counts, so a machine whose speed drifts misleads nobody. The closer they are, the more turns
/// they take.
double race(worker_pool& workers, workload const& w, job const& work, pacemaker const& against);

/// The kernels that have been timed on every workload of a task, and what comes of them.
class result_table {
 public:
  /// Times what is in force, and each of its kernels, on as many workloads as there is time for
  /// before `end`. The first may take until the worker pool's deadline. A workload that does not
  /// use the operation is left out.
  result_table(tuning_task const& s, job_writer& writer, worker_pool& workers, moment end);

  std::size_t workloads() const { return rows_.size(); }
  /// The names of those that there was no time for.
  std::span<const std::string> postponed() const { return postponed_; }
  /// How many do not use the operation.
  std::size_t unconcerned() const {
    return task_->workloads.size() - rows_.size() - postponed_.size();
  }
  /// Its place in the task.
  std::size_t index(std::size_t w) const { return rows_[w].index; }
  workload const& statements(std::size_t w) const { return *task_->workloads[index(w)]; }
  pacemaker const& fastest(std::size_t w) const { return rows_[w].fastest; }
  std::span<const ops::kernel_config> kernels() const { return kernels_; }
  double time(std::size_t kernel, std::size_t w) const { return times_[kernel][w]; }

  /// One for each workload that the device can run with this config.
  std::vector<job> jobs(ops::kernel_config const& r) const;
  /// Times a kernel whose jobs have been built. Throws `rejection` if it crashes.
  void add(ops::kernel_config const& r);

  /// The selected kernels as a profile's entry, if that is worth keeping, and each workload's time
  /// with it.
  std::optional<profiles::entry> entry() const;
  std::vector<tuning_report::result> results() const;

 private:
  struct row {
    std::size_t index;
    profiles::problem problem;
    pacemaker fastest;
    bool was_measured = false;
    bool was_predicted = false;  ///< By a table for problems of every size.
  };

  std::vector<row> plan_rows();
  void add_row(row r);
  double measure(ops::kernel_config const& r, row& on);
  /// Those that the last job put to the task's operation. A solve's first is the whole.
  std::vector<job_writer::use> concerns() const;
  std::vector<profiles::problem> problems(std::size_t w, bool with_pieces) const;
  /// Of the selected kernels on a workload; nothing if they are slower than what was in force.
  std::optional<std::vector<double>> selected_times(std::span<const std::size_t> selected,
                                                    std::size_t w) const;
  int reach(bool has_gained) const;

  tuning_task const* task_;
  job_writer* writer_;
  worker_pool* workers_;
  std::vector<row> rows_;
  std::vector<std::string> postponed_;
  std::vector<double> before_;
  std::vector<ops::kernel_config> kernels_;
  std::vector<std::vector<double>> times_;  ///< By kernel, and then by workload.
};

}  // namespace atidlas::tuner
