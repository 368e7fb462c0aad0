#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace atidlas::platform {

/// The number of cores on which this thread may run.
int usable_cores();

/// Shares numbered tasks among some threads, one of which is the owner's. Tasks begin in order.
///
/// The other threads live only as long as the team. So the library has none between its calls, for
/// a fork to lose or an exit to wait for.
class thread_team {
 public:
  /// `task` must not throw. If the system refuses a thread, the team is smaller.
  thread_team(int size, std::function<void(std::int64_t)> task);
  thread_team(thread_team const&) = delete;
  thread_team& operator=(thread_team const&) = delete;
  /// Waits for the tasks that have begun, and drops the others.
  ~thread_team();

  /// Lets the tasks below `end` begin.
  void release(std::int64_t end);
  /// The same, and works on them until all are done.
  void finish(std::int64_t end);

 private:
  void help(int member);
  void run_next(int member, std::unique_lock<std::mutex>& lock);

  std::function<void(std::int64_t)> task_;
  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable has_progressed_;
  std::int64_t next_ = 0;
  std::int64_t released_ = 0;
  std::vector<std::int64_t> running_;  ///< Each member's task. The owner is the first.
  bool is_dismissed_ = false;
  std::vector<std::jthread> helpers_;
};

}  // namespace atidlas::platform
