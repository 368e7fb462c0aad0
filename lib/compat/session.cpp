#include "compat/session.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace atidlas::compat {
namespace {

constexpr std::size_t most_queues = 64;
constexpr std::size_t most_contexts = 16;
// A cleanup asks the driver about each queue, which then costs a call no more than one question.
constexpr int calls_per_cleanup = most_queues;

}  // namespace

session& session::current() {
  static auto* const only = new session;  // NOLINT(*-avoid-non-const-global-variables)
  return *only;
}

void session::close() {
  const std::lock_guard lock(mutex_);
  is_open_ = false;
  engines_.clear();
}

session::engine_pointer session::engine_of(cl_command_queue queue) {
  engines unwanted;
  std::unique_lock lock(mutex_);
  const auto found =
      std::ranges::find(engines_, queue, [](engine_pointer const& e) { return e->queue().get(); });
  if (found != engines_.end()) {
    std::rotate(engines_.begin(), found, found + 1);
    engine_pointer used = engines_.front();
    if (engines_.size() > 1 && ++calls_since_cleanup_ >= calls_per_cleanup)
      unwanted = take_unwanted();
    return used;
  }
  engines_.insert(engines_.begin(), std::make_shared<runtime::engine>(queue));
  const engines all = engines_;
  lock.unlock();
  // The others may have been abandoned, and their scratch would add up. On some drivers it also
  // counts as a reference to the queue that used it last.
  for (engine_pointer const& each : all) each->make_room();
  lock.lock();
  unwanted = take_unwanted();
  lock.unlock();
  return all.front();
}

session::engines session::take_unwanted() {
  calls_since_cleanup_ = 0;
  engines kept;
  engines unwanted;
  std::set<cl_context> contexts;
  // The application holds the queue that it has just named, so that shows whether counts tell.
  const bool counts_tell = !engines_.empty() && !engines_.front()->queue().has_one_reference();
  for (engine_pointer const& each : engines_) {
    driver::queue const& queue = each->queue();
    const bool fits = kept.size() < most_queues &&
                      (contexts.size() < most_contexts || contexts.contains(queue.context()));
    const bool is_released = counts_tell && queue.has_one_reference();
    if (fits && !is_released) {
      kept.push_back(each);
      contexts.insert(queue.context());
    } else {
      unwanted.push_back(each);
    }
  }
  engines_ = std::move(kept);
  return unwanted;
}

}  // namespace atidlas::compat
