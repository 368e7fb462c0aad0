#include "runtime/backlog.hpp"

#include <algorithm>
#include <thread>
#include <utility>

namespace atidlas::runtime {

backlog::backlog(driver::queue const& queue, device_limits const& limits)
    : queue_(&queue), stretch_{launches_per_stretch, limits.global_memory / 16} {
  const std::int64_t markers_per_stretch = queue.is_shared() ? 64 : 1;
  spacing_ = {stretch_.launches / markers_per_stretch, stretch_.bytes / markers_per_stretch};
  markers_.reserve(markers_per_stretch + 2);
}

void backlog::limit(std::int64_t launches, std::int64_t bytes) {
  const work now{launches, bytes};
  if (!now.is_past(last_marked_, spacing_)) return;
  last_marked_ = now;
  markers_.push_back({queue_->mark(), now});
  while (markers_.size() > 1 && now.is_past(markers_.front().before, stretch_)) {
    if (queue_->is_shared() && !await(markers_.front().reached.get())) return;
    const driver::event reached = std::move(markers_.front().reached);
    markers_.erase(markers_.begin());
    if (!queue_->is_shared()) driver::wait(reached.get());
  }
}

// A queue that is held up costs one delay, since the wait for a marker is timed from its first try.
// Slow kernels look the same at first, so patience grows with the waits that did end.
bool backlog::await(cl_event reached) {
  if (!waiting_since_) waiting_since_ = clock::now();
  const auto waited = [start = *waiting_since_] { return clock::now() - start; };
  while (!driver::is_over(reached)) {
    if (waited() > patience_) return false;
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  patience_ = std::max({least_patience, 2 * waited(), patience_ * 7 / 8});
  waiting_since_.reset();
  return true;
}

}  // namespace atidlas::runtime
