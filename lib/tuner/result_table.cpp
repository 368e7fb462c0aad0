#include "tuner/result_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "core/element_types.hpp"
#include "tuner/selection.hpp"

namespace atidlas::tuner {
namespace {

using profiles::never;

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// Enough that the wait at the end of a timing is a small part of it.
int repeats_for(double time) { return std::clamp(static_cast<int>(1e-3 / time), 1, 64); }

double time_alone(worker_pool& workers, workload const& w, job const& work) {
  const int repeats =
      repeats_for(std::min(workers.time(w, work, 1, ample), workers.time(w, work, 1, ample)));
  std::vector<double> times;
  for (const moment start = now();
       times.size() < 5 && (times.empty() || now() - start < seconds(0.3));) {
    times.push_back(workers.time(w, work, repeats, ample));
  }
  return median(times);
}

}  // namespace

double race(worker_pool& workers, workload const& w, job const& work, pacemaker const& against) {
  if (encoded(work) == encoded(against.work)) return against.time;
  const seconds limit(2 + 20 * against.time);
  const double first = workers.time(w, work, 1, limit);
  if (first > 3 * against.time + 2e-3) return first;

  const int repeats = repeats_for(against.time);
  // One that is far faster needs more, or the wait would pass for its own time.
  const int own_repeats = std::max(repeats, repeats_for(first));
  std::vector<double> ratios;
  const auto turns_needed = [&] {
    const double ratio = median(ratios);
    // On a shared CPU a long turn can be off by two, and a short one by more.
    if ((ratio > 2.5 || ratio < 0.25) && first > 1e-3) return 1U;
    return ratio > 1.12 || ratio < 0.7 ? 3U : 7U;
  };
  while (ratios.empty() || ratios.size() < turns_needed()) {
    const double own = workers.time(w, work, own_repeats, limit + own_repeats * seconds(first));
    ratios.push_back(own / workers.time(w, against.work, repeats, ample));
  }
  return against.time * median(ratios);
}

std::vector<job_writer::use> result_table::concerns() const {
  std::vector<job_writer::use> found;
  std::ranges::copy_if(writer_->uses(), std::back_inserter(found), [&](job_writer::use const& u) {
    return static_cast<profiles::subject const&>(u) == *task_;
  });
  return found;
}

/// Also lists the kernels in force.
std::vector<result_table::row> result_table::plan_rows() {
  std::vector<row> planned;
  for (std::size_t index = 0; index < task_->workloads.size(); ++index) {
    std::optional<job> in_force = writer_->write(*task_->workloads[index]);
    const std::vector<job_writer::use> uses = concerns();
    if (!in_force || uses.empty()) continue;
    for (job_writer::use const& use : uses) {
      if (std::ranges::count(kernels_, use.config) == 0) kernels_.push_back(use.config);
    }
    job_writer::use const& first = uses.front();
    planned.push_back({index,
                       first.problem,
                       {std::move(*in_force)},
                       writer_->is_measured(first),
                       writer_->is_predicted(first)});
  }
  // So a list that is too long for one run is covered by several.
  if (task_->shapes == tuning_task::source::listed)
    std::ranges::stable_partition(planned, std::logical_not{}, &row::was_measured);
  return planned;
}

result_table::result_table(tuning_task const& s, job_writer& writer, worker_pool& workers,
                           moment end)
    : task_(&s), writer_(&writer), workers_(&workers) {
  std::vector<row> planned = plan_rows();
  times_.resize(kernels_.size());
  const moment cut_off = end + (end - now()) / 2;
  try {
    if (!planned.empty()) add_row(planned.front());
    const worker_pool::interim_deadline after_the_first(workers, cut_off);
    while (rows_.size() < planned.size() && now() <= end) add_row(planned[rows_.size()]);
  } catch (out_of_time const&) {  // NOLINT(bugprone-empty-catch): the rows so far stand.
  }
  for (row const& r : std::span(planned).subspan(rows_.size()))
    postponed_.push_back(s.workloads[r.index]->name());
}

void result_table::add_row(row r) {
  workload const& w = *task_->workloads[r.index];
  std::vector<job> all{r.fastest.work};
  for (ops::kernel_config const& kernel : kernels_) {
    if (auto work = writer_->write(w, &kernel)) all.push_back(std::move(*work));
  }
  workers_->build(all, ample);
  try {
    r.fastest.time = time_alone(*workers_, w, r.fastest.work);
  } catch (rejection const& why) {
    throw device_error(fmt::format("cannot tune {} {} {}, as the kernel in force does not run: {}",
                                   task_->operation, core::info(task_->type).name, w.name(),
                                   why.what()));
  }
  const double before = r.fastest.time;
  std::vector<double> times;
  times.reserve(kernels_.size());
  for (ops::kernel_config const& kernel : kernels_) times.push_back(measure(kernel, r));

  before_.push_back(before);
  for (std::size_t kernel = 0; kernel < times.size(); ++kernel)
    times_[kernel].push_back(times[kernel]);
  rows_.push_back(std::move(r));
}

double result_table::measure(ops::kernel_config const& r, row& on) try {
  workload const& w = *task_->workloads[on.index];
  std::optional<job> work = writer_->write(w, &r);
  if (!work) return never;
  double time = race(*workers_, w, *work, on.fastest);
  // One that wins narrowly, or a race so short that one disturbance covers it, must do it again.
  if (time < on.fastest.time && (time > on.fastest.time / 2 || on.fastest.time < 0.01))
    time = race(*workers_, w, *work, on.fastest);
  if (time * noise < on.fastest.time) on.fastest = {std::move(*work), time};
  return time;
} catch (rejection const& why) {
  if (why.kind == fault::crashed && std::ranges::count(kernels_, r) == 0) throw;
  return never;
}

std::vector<job> result_table::jobs(ops::kernel_config const& r) const {
  std::vector<job> all;
  for (std::size_t w = 0; w < rows_.size(); ++w) {
    if (auto work = writer_->write(statements(w), &r)) all.push_back(std::move(*work));
  }
  return all;
}

void result_table::add(ops::kernel_config const& r) {
  std::vector<double> times;
  times.reserve(rows_.size());
  std::vector<row> raced = rows_;
  for (row& each : raced) times.push_back(measure(r, each));
  rows_ = std::move(raced);
  kernels_.push_back(r);
  times_.push_back(std::move(times));
}

std::optional<std::vector<double>> result_table::selected_times(
    std::span<const std::size_t> selected, std::size_t w) const {
  std::vector<double> times;
  for (const std::size_t kernel : selected) times.push_back(times_[kernel][w]);
  if (times.empty() || std::ranges::min(times) > noise * noise * before_[w]) return std::nullopt;
  return times;
}

std::vector<profiles::problem> result_table::problems(std::size_t w, bool with_pieces) const {
  std::vector<profiles::problem> all{rows_[w].problem};
  const bool is_statement = task_->shapes == tuning_task::source::statement;
  for (ops::kernel_config const& kernel : kernels_) {
    if (!with_pieces || (kernel.family->takes_whole == nullptr && !is_statement)) break;
    writer_->write(statements(w), &kernel);
    for (job_writer::use const& use : concerns()) all.push_back(use.problem);
  }
  return all;
}

/// A few shapes of the user's say less about their neighbours than a table for all sizes does.
int result_table::reach(bool has_gained) const {
  if (task_->shapes == tuning_task::source::built_in)
    return task_->speaks_for_all && postponed_.empty() ? 0 : 2;
  return has_gained && std::ranges::none_of(rows_, &row::was_predicted) ? 2 : 1;
}

std::optional<profiles::entry> result_table::entry() const {
  using profiles::measurements;
  const bool has_gained = std::ranges::any_of(results(), [](tuning_report::result const& r) {
    return r.seconds_after * noise < r.seconds_before;
  });
  // A table of the user's shapes also tells the next run which are done.
  if (!has_gained && task_->shapes == tuning_task::source::built_in) return std::nullopt;
  const std::vector<std::size_t> selected = select_kernels(times_, before_);
  measurements table{.reach = reach(has_gained)};
  for (const std::size_t kernel : selected) table.kernels.push_back({kernels_[kernel]});
  // The pieces of a solve or a statement get the times of the whole, and so run with its kernel.
  for (const bool with_pieces : {false, table.reach > 0}) {
    for (std::size_t w = 0; w < rows_.size(); ++w) {
      std::optional<std::vector<double>> times = selected_times(selected, w);
      if (!times) continue;
      for (double& time : *times) time *= 1e6;
      for (profiles::problem const& p : problems(w, with_pieces)) {
        if (table.rows.size() < measurements::most_shapes &&
            std::ranges::count(table.rows, p, &measurements::row::shape) == 0)
          table.rows.push_back({p, *times});
      }
    }
  }
  if (table.rows.empty()) return std::nullopt;
  // Matrix units take both narrow types alike.
  const bool is_narrow =
      ops::is_product(task_->operation) && core::computed_in(task_->type) != task_->type;
  return profiles::entry{.operation = task_->operation,
                         .kind = profiles::directive::measured,
                         .types = is_narrow ? std::vector{element_type::f16, element_type::bf16}
                                            : std::vector{task_->type},
                         .conditions = task_->conditions,
                         .measured = std::make_shared<const measurements>(std::move(table)),
                         .exactness = task_->exactness};
}

std::vector<tuning_report::result> result_table::results() const {
  const std::vector<std::size_t> selected = select_kernels(times_, before_);
  std::vector<tuning_report::result> all;
  for (std::size_t w = 0; w < rows_.size(); ++w) {
    const auto times = selected_times(selected, w);
    all.push_back({std::string(task_->operation), task_->type, statements(w).name(), before_[w],
                   times ? std::ranges::min(*times) : before_[w]});
  }
  return all;
}

}  // namespace atidlas::tuner
