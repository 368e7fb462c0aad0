#include "tuner/search.hpp"

#include <algorithm>
#include <cmath>

#include "tuner/selection.hpp"

namespace atidlas::tuner {
namespace {

using ops::kernel_config;

using profiles::never;
constexpr seconds build_limit{12};

kernel_config last_resort(std::string_view operation, std::span<const profiles::entry> entries) {
  return std::ranges::find_if(entries.rbegin(), entries.rend(),
                              [&](profiles::entry const& e) {
                                return e.operation == operation &&
                                       e.kind == profiles::directive::kernel;
                              })
      ->config;
}

void insert(std::vector<trial>& history, trial const& t) {
  std::erase_if(history, [&](trial const& other) { return other.config == t.config; });
  history.insert(std::ranges::upper_bound(history, t.seconds, {}, &trial::seconds), t);
}

}  // namespace

search::search(tuning_task const& s, device const& target, surroundings around,
               std::span<const profiles::entry> in_force, moment end, moment deadline)
    : around_(std::move(around)),
      end_(end),
      deadline_(deadline),
      sampler_(s.operation, target.kind(), static_cast<unsigned>(around_.notes->earlier().size())),
      verifier_(s, last_resort(s.operation, in_force), *around_.writer, *around_.workers),
      result_table_(s, *around_.writer, *around_.workers, start_ + (end - start_) * 0.4),
      promotion_time_(seconds(4) + 2 * (now() - start_) / (result_table_.kernels().size() + 1)),
      histories_(result_table_.workloads()) {}

/// Takes in an earlier run's trials, and returns the workload that it was at.
std::size_t search::resume() {
  std::size_t last = 0;
  for (auto const& [index, outcome] : around_.notes->earlier()) {
    for (std::size_t w = 0; w < histories_.size(); ++w) {
      if (result_table_.index(w) != index) continue;
      insert(histories_[w], outcome);
      last = w;
    }
    if (std::isinf(outcome.seconds)) rejected_.insert(outcome.config);
    ++around_.report->resumed;
  }
  return last;
}

void search::run(std::span<const kernel_config> seeds) {
  if (histories_.empty()) return;
  around_.announce(result_table_, true);
  for (kernel_config const& seed : seeds) {
    if (const auto r = sampler_.transplanted(seed)) seeds_.push_back(*r);
  }
  const bool is_tuned_already = !seeds_.empty();
  std::size_t w = resume();
  promote(w);

  // The first workload is the most important, and the others start from what it finds. So it has
  // the most patience, and another turn whenever it has had less than its share of the time. That
  // is large only if there is no good kernel to start from.
  const double first_share = is_tuned_already ? 0.1 : 0.5;
  const auto last_moment = [&] { return end_ - std::min(promotion_time_, (end_ - start_) * 0.3); };
  const int round = 2 * static_cast<int>(around_.workers->workers());
  seconds on_first{0};
  for (std::size_t exhausted = 0, next = w;
       exhausted < histories_.size() && now() < last_moment();) {
    const moment start = now();
    const seconds most = (end_ - start_) * (histories_.size() == 1 ? 0.4 : first_share);
    const bool found_any =
        episode(w, std::min(last_moment(), start + most), w == 0 ? std::max(64, 6 * round) : 12);
    promote(w);
    if (w == 0) on_first += now() - start;
    exhausted = found_any ? 0 : exhausted + 1;
    const bool is_owed = w != 0 && found_any && on_first < (now() - start_) * first_share;
    w = is_owed ? 0 : ++next % histories_.size();
  }
}

/// Searches until `patience` candidates in a row have gained nothing. Returns whether it found any.
bool search::episode(std::size_t w, moment until, int patience) {
  worker_pool& workers = *around_.workers;
  workload const& statements = result_table_.statements(w);
  for (std::size_t kernel = 0; kernel_config const& r : result_table_.kernels())
    insert(histories_[w], {r, result_table_.time(kernel++, w)});
  pacemaker leader = result_table_.fastest(w);
  bool found_any = false;
  const worker_pool::interim_deadline of_episode(workers, until + (deadline_ - end_));
  try {
    for (int idle = 0; idle < patience && now() < until;) {
      std::vector<job> jobs;
      const std::vector<kernel_config> candidates = propose(w, jobs);
      if (candidates.empty()) break;
      found_any = true;
      workers.build(jobs, build_limit);
      for (std::size_t i = 0; i < candidates.size(); ++i, ++idle) {
        try {
          const double time = race(workers, statements, jobs[i], leader);
          if (time * noise < leader.time) {
            verifier_.verify(candidates[i]);
            leader = {jobs[i], time};
            idle = -1;
          }
          record(w, {candidates[i], time});
        } catch (rejection const& why) {
          reject(w, candidates[i], why.kind);
        }
        ++around_.report->tried;
      }
      around_.announce(result_table_, false);
    }
  } catch (out_of_time const&) {  // NOLINT(bugprone-empty-catch): what is left is for promotion.
  }
  return found_any;
}

/// A round's candidates, and their jobs. There are enough that one slow to build idles few workers.
std::vector<kernel_config> search::propose(std::size_t w, std::vector<job>& jobs) {
  std::vector<trial> known = histories_[w];
  for (kernel_config const& r : rejected_) known.push_back({r, never});
  std::vector<kernel_config> candidates;
  for (int unsuited = 0; candidates.size() < 2 * around_.workers->workers() && unsuited < 1000;) {
    const std::optional<kernel_config> r = seeds_.empty() ? sampler_.propose(known) : seeds_.back();
    if (!seeds_.empty()) seeds_.pop_back();
    if (!r) break;
    if (std::ranges::count(known, *r, &trial::config) > 0) continue;
    known.push_back({*r, never});
    if (auto work = around_.writer->write(result_table_.statements(w), &*r)) {
      candidates.push_back(*r);
      jobs.push_back(std::move(*work));
    } else {
      ++unsuited;
    }
  }
  return candidates;
}

void search::record(std::size_t w, trial const& t) {
  insert(histories_[w], t);
  around_.notes->note({result_table_.index(w), t});
}

void search::reject(std::size_t w, kernel_config const& r, fault why) {
  tuning_report& report = *around_.report;
  ++*std::array{&report.refused, &report.crashed, &report.timed_out, &report.wrong}.at(
      static_cast<std::size_t>(why));
  rejected_.insert(r);
  record(w, {r, never});
}

/// Adds a workload's fastest candidate to the results, if it beats them and is right.
void search::promote(std::size_t w) {
  while (!histories_[w].empty() &&
         histories_[w].front().seconds * noise < result_table_.fastest(w).time) {
    const kernel_config r = histories_[w].front().config;
    if (rejected_.contains(r)) {
      insert(histories_[w], {r, never});
      continue;
    }
    if (std::ranges::count(result_table_.kernels(), r) > 0) return;
    const moment start = now();
    std::vector<job> jobs = result_table_.jobs(r);
    std::ranges::move(verifier_.jobs(r), std::back_inserter(jobs));
    around_.workers->build(jobs, ample);
    try {
      if (!verifier_.verify(r)) throw rejection(fault::refused, "it runs none of the checks");
      result_table_.add(r);
    } catch (rejection const& why) {
      reject(w, r, why.kind);
      continue;
    }
    promotion_time_ = 1.25 * (now() - start);
    around_.announce(result_table_, true);
    return;
  }
}

}  // namespace atidlas::tuner
