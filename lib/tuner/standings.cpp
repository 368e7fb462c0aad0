#include "tuner/standings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/element_types.hpp"
#include "tuner/selection.hpp"

namespace atidlas::tuner {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// Enough that the wait at the end of a timing is a small part of it.
int repeats_for(double time) { return std::clamp(static_cast<int>(1e-3 / time), 1, 64); }

double time_alone(laboratory& lab, workload const& w, job const& work) {
  const int repeats =
      repeats_for(std::min(lab.time(w, work, 1, ample), lab.time(w, work, 1, ample)));
  std::vector<double> times;
  for (const moment start = now();
       times.size() < 5 && (times.empty() || now() - start < seconds(0.3));) {
    times.push_back(lab.time(w, work, repeats, ample));
  }
  return median(times);
}

}  // namespace

double race(laboratory& lab, workload const& w, job const& work, pacemaker const& against) {
  if (encoded(work) == encoded(against.work)) return against.time;
  const seconds limit(2 + 20 * against.time);
  const double first = lab.time(w, work, 1, limit);
  if (first > 3 * against.time + 2e-3) return first;

  const int repeats = repeats_for(against.time);
  std::vector<double> ratios;
  const auto turns_needed = [&] {
    const double ratio = median(ratios);
    if (ratio > 2.5 || ratio < 0.25) return 1U;  // On a shared CPU, one turn can be off by two.
    return ratio > 1.12 || ratio < 0.7 ? 3U : 7U;
  };
  while (ratios.empty() || ratios.size() < turns_needed()) {
    const double own = lab.time(w, work, repeats, limit + repeats * seconds(first));
    ratios.push_back(own / lab.time(w, against.work, repeats, ample));
  }
  return against.time * median(ratios);
}

/// Also lists the kernels in force.
std::vector<standings::row> standings::plan_rows() {
  survey const& s = *survey_;
  std::vector<row> planned;
  for (std::size_t index = 0; index < s.workloads.size(); ++index) {
    std::optional<job> in_force = writer_->write(*s.workloads[index]);
    row r{index, {}, {}};
    for (job_writer::use const& use : writer_->uses()) {
      // The pieces of a solve are the concern of other workloads, if there are others.
      if (use.operation != s.operation || use.type != s.type ||
          (!r.problems.empty() && s.workloads.size() > 1))
        continue;
      if (std::ranges::count(r.problems, use.problem) == 0) r.problems.push_back(use.problem);
      if (std::ranges::count(kernels_, use.recipe) == 0) kernels_.push_back(use.recipe);
    }
    if (!in_force || r.problems.empty()) continue;
    r.fastest.work = std::move(*in_force);
    planned.push_back(std::move(r));
  }
  return planned;
}

standings::standings(survey const& s, job_writer& writer, laboratory& lab, moment end)
    : survey_(&s), writer_(&writer), lab_(&lab) {
  std::vector<row> planned = plan_rows();
  times_.resize(kernels_.size());
  for (row& r : planned) {
    if (!rows_.empty() && now() > end) break;
    workload const& w = *s.workloads[r.index];
    std::vector<job> all{r.fastest.work};
    for (templates::recipe const& kernel : kernels_) {
      if (auto work = writer.write(w, &kernel)) all.push_back(std::move(*work));
    }
    lab.build(all, ample);
    try {
      r.fastest.time = time_alone(lab, w, r.fastest.work);
    } catch (rejection const& why) {
      throw device_error(
          fmt::format("cannot tune {} {} {}, as the kernel in force does not run: {}", s.operation,
                      core::info(s.type).name, w.name(), why.what()));
    }
    before_.push_back(r.fastest.time);
    for (std::size_t kernel = 0; kernel < kernels_.size(); ++kernel)
      times_[kernel].push_back(measure(kernels_[kernel], r));
    rows_.push_back(std::move(r));
  }
}

double standings::measure(templates::recipe const& r, row& on) try {
  workload const& w = *survey_->workloads[on.index];
  std::optional<job> work = writer_->write(w, &r);
  if (!work) return never;
  double time = race(*lab_, w, *work, on.fastest);
  // One that wins narrowly may have been lucky, and must do it again.
  if (time < on.fastest.time && time > on.fastest.time / 2)
    time = race(*lab_, w, *work, on.fastest);
  if (time * noise < on.fastest.time) on.fastest = {std::move(*work), time};
  return time;
} catch (rejection const&) {
  return never;
}

std::vector<job> standings::jobs(templates::recipe const& r) const {
  std::vector<job> all;
  for (std::size_t w = 0; w < rows_.size(); ++w) {
    if (auto work = writer_->write(statements(w), &r)) all.push_back(std::move(*work));
  }
  return all;
}

void standings::add(templates::recipe const& r) {
  std::vector<double> times;
  times.reserve(rows_.size());
  for (row& each : rows_) times.push_back(measure(r, each));
  kernels_.push_back(r);
  times_.push_back(std::move(times));
}

std::optional<std::vector<double>> standings::selected_times(std::span<const std::size_t> selected,
                                                             std::size_t w) const {
  std::vector<double> times;
  for (const std::size_t kernel : selected) times.push_back(times_[kernel][w]);
  if (times.empty() || std::ranges::min(times) > noise * noise * before_[w]) return std::nullopt;
  return times;
}

std::optional<profiles::entry> standings::entry() const {
  constexpr std::size_t broad = 24;  // So many built-in shapes speak for all others.
  const std::vector<std::size_t> selected = select_kernels(times_, before_);
  profiles::measurements table;
  for (const std::size_t kernel : selected) table.kernels.push_back({kernels_[kernel]});
  for (std::size_t w = 0; w < rows_.size(); ++w) {
    std::optional<std::vector<double>> times = selected_times(selected, w);
    if (!times) continue;
    for (double& time : *times) time *= 1e6;
    for (profiles::problem const& p : rows_[w].problems) {
      if (table.rows.size() < profiles::measurements::most_shapes)
        table.rows.push_back({p, *times});
    }
  }
  if (table.rows.empty()) return std::nullopt;
  table.reach = survey_->shapes == survey::source::built_in && rows_.size() >= broad ? 0 : 2;
  return profiles::entry{survey_->operation,
                         profiles::directive::measured,
                         {},
                         {survey_->type},
                         survey_->conditions,
                         "",
                         std::make_shared<const profiles::measurements>(std::move(table))};
}

std::vector<tuning_report::result> standings::results() const {
  const std::vector<std::size_t> selected = select_kernels(times_, before_);
  std::vector<tuning_report::result> all;
  for (std::size_t w = 0; w < rows_.size(); ++w) {
    const auto times = selected_times(selected, w);
    all.push_back({std::string(survey_->operation), survey_->type, statements(w).name(), before_[w],
                   times ? std::ranges::min(*times) : before_[w]});
  }
  return all;
}

}  // namespace atidlas::tuner
