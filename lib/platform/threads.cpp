#include "platform/threads.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace atidlas::platform {

int usable_cores() {
  cpu_set_t allowed{};
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

void run_in_parallel(int count, int threads, std::function<void(int)> const& task) {
  std::atomic<int> next = 0;
  std::atomic_flag has_failed;
  std::exception_ptr failure;
  const auto work = [&] {
    for (int number = next++; number < count; number = next++) {
      try {
        task(number);
      } catch (...) {
        if (!has_failed.test_and_set()) failure = std::current_exception();
      }
    }
  };
  std::vector<std::jthread> others;
  try {
    while (std::ssize(others) + 1 < std::min(threads, count)) others.emplace_back(work);
  } catch (std::exception const&) {  // NOLINT(bugprone-empty-catch): fewer threads do it all.
  }
  work();
  others.clear();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace atidlas::platform
