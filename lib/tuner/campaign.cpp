#include "tuner/campaign.hpp"

#include <algorithm>
#include <cmath>

#include "tuner/selection.hpp"

namespace atidlas::tuner {
namespace {

using templates::recipe;

using profiles::never;
constexpr seconds build_limit{12};

recipe last_resort(std::string_view operation, std::span<const profiles::entry> entries) {
  return std::ranges::find_if(entries.rbegin(), entries.rend(),
                              [&](profiles::entry const& e) {
                                return e.operation == operation &&
                                       e.kind == profiles::directive::kernel;
                              })
      ->recipe;
}

void insert(std::vector<trial>& history, trial const& t) {
  std::erase_if(history, [&](trial const& other) { return other.recipe == t.recipe; });
  history.insert(std::ranges::upper_bound(history, t.seconds, {}, &trial::seconds), t);
}

}  // namespace

campaign::campaign(survey const& s, device const& target, surroundings around,
                   std::span<const profiles::entry> in_force, moment end, moment deadline)
    : around_(std::move(around)),
      end_(end),
      deadline_(deadline),
      search_(s.operation, target.kind(), static_cast<unsigned>(around_.notes->earlier().size())),
      examiner_(s, last_resort(s.operation, in_force), *around_.writer, *around_.lab),
      standings_(s, *around_.writer, *around_.lab, start_ + (end - start_) * 0.4),
      promotion_time_(seconds(4) + 2 * (now() - start_) / (standings_.kernels().size() + 1)),
      histories_(standings_.workloads()) {}

/// Takes in an earlier run's trials, and returns the workload that it was at.
std::size_t campaign::resume() {
  std::size_t last = 0;
  for (auto const& [index, outcome] : around_.notes->earlier()) {
    for (std::size_t w = 0; w < histories_.size(); ++w) {
      if (standings_.index(w) != index) continue;
      insert(histories_[w], outcome);
      last = w;
    }
    if (std::isinf(outcome.seconds)) rejected_.insert(outcome.recipe);
    ++around_.report->resumed;
  }
  return last;
}

void campaign::run(std::span<const recipe> seeds) {
  if (histories_.empty()) return;
  around_.announce(standings_, true);
  for (recipe const& seed : seeds) {
    if (const auto r = search_.transplanted(seed)) seeds_.push_back(*r);
  }
  const bool is_tuned_already = !seeds_.empty();
  std::size_t w = resume();
  promote(w);

  // The first workload is the most important, and the others start from what it finds. So it has
  // the most patience, and another turn whenever it has had less than its share of the time. That
  // is large only if there is no good kernel to start from.
  const double first_share = is_tuned_already ? 0.1 : 0.5;
  const auto last_moment = [&] { return end_ - std::min(promotion_time_, (end_ - start_) * 0.3); };
  const int round = 2 * static_cast<int>(around_.lab->workers());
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
bool campaign::episode(std::size_t w, moment until, int patience) {
  laboratory& lab = *around_.lab;
  workload const& statements = standings_.statements(w);
  for (std::size_t kernel = 0; recipe const& r : standings_.kernels())
    insert(histories_[w], {r, standings_.time(kernel++, w)});
  pacemaker leader = standings_.fastest(w);
  bool found_any = false;
  const laboratory::interim_deadline of_episode(lab, until + (deadline_ - end_));
  try {
    for (int idle = 0; idle < patience && now() < until;) {
      std::vector<job> jobs;
      const std::vector<recipe> candidates = propose(w, jobs);
      if (candidates.empty()) break;
      found_any = true;
      lab.build(jobs, build_limit);
      for (std::size_t i = 0; i < candidates.size(); ++i, ++idle) {
        try {
          const double time = race(lab, statements, jobs[i], leader);
          if (time * noise < leader.time) {
            examiner_.examine(candidates[i]);
            leader = {jobs[i], time};
            idle = -1;
          }
          record(w, {candidates[i], time});
        } catch (rejection const& why) {
          reject(w, candidates[i], why.kind);
        }
        ++around_.report->tried;
      }
      around_.announce(standings_, false);
    }
  } catch (out_of_time const&) {  // NOLINT(bugprone-empty-catch): what is left is for promotion.
  }
  return found_any;
}

/// A round's candidates, and their jobs. There are enough that one slow to build idles few workers.
std::vector<recipe> campaign::propose(std::size_t w, std::vector<job>& jobs) {
  std::vector<trial> known = histories_[w];
  for (recipe const& r : rejected_) known.push_back({r, never});
  std::vector<recipe> candidates;
  for (int unsuited = 0; candidates.size() < 2 * around_.lab->workers() && unsuited < 1000;) {
    const std::optional<recipe> r = seeds_.empty() ? search_.propose(known) : seeds_.back();
    if (!seeds_.empty()) seeds_.pop_back();
    if (!r) break;
    if (std::ranges::count(known, *r, &trial::recipe) > 0) continue;
    known.push_back({*r, never});
    if (auto work = around_.writer->write(standings_.statements(w), &*r)) {
      candidates.push_back(*r);
      jobs.push_back(std::move(*work));
    } else {
      ++unsuited;
    }
  }
  return candidates;
}

void campaign::record(std::size_t w, trial const& t) {
  insert(histories_[w], t);
  around_.notes->note({standings_.index(w), t});
}

void campaign::reject(std::size_t w, recipe const& r, fault why) {
  tuning_report& report = *around_.report;
  ++*std::array{&report.refused, &report.crashed, &report.timed_out, &report.wrong}.at(
      static_cast<std::size_t>(why));
  rejected_.insert(r);
  record(w, {r, never});
}

/// Adds a workload's fastest candidate to the standings, if it beats them and is right.
void campaign::promote(std::size_t w) {
  while (!histories_[w].empty() &&
         histories_[w].front().seconds * noise < standings_.fastest(w).time) {
    const recipe r = histories_[w].front().recipe;
    if (rejected_.contains(r)) {
      insert(histories_[w], {r, never});
      continue;
    }
    if (std::ranges::count(standings_.kernels(), r) > 0) return;
    const moment start = now();
    std::vector<job> jobs = standings_.jobs(r);
    std::ranges::move(examiner_.jobs(r), std::back_inserter(jobs));
    around_.lab->build(jobs, ample);
    try {
      if (!examiner_.examine(r)) throw rejection(fault::refused, "it runs none of the checks");
      standings_.add(r);
    } catch (rejection const& why) {
      reject(w, r, why.kind);
      continue;
    }
    promotion_time_ = 1.25 * (now() - start);
    around_.announce(standings_, true);
    return;
  }
}

}  // namespace atidlas::tuner
