#include "platform/thread_team.hpp"

#include <sched.h>

#include <algorithm>
#include <exception>
#include <limits>
#include <utility>

namespace atidlas::platform {
namespace {

constexpr std::int64_t idle = std::numeric_limits<std::int64_t>::max();

}  // namespace

int usable_cores() {
  cpu_set_t allowed{};
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

thread_team::thread_team(int size, std::function<void(std::int64_t)> task)
    : task_(std::move(task)), running_(std::max(size, 1), idle) {
  try {
    for (int member = 1; member < size; ++member)
      helpers_.emplace_back([this, member] { help(member); });
  } catch (std::exception const&) {  // NOLINT(bugprone-empty-catch): the owner can do it all.
  }
}

thread_team::~thread_team() {
  const std::lock_guard lock(mutex_);
  is_dismissed_ = true;
  has_work_.notify_all();
}

void thread_team::release(std::int64_t end) {
  std::unique_lock lock(mutex_);
  if (end <= released_) return;
  released_ = end;
  lock.unlock();
  has_work_.notify_all();
}

void thread_team::finish(std::int64_t end) {
  release(end);
  std::unique_lock lock(mutex_);
  while (next_ < end) run_next(0, lock);
  has_progressed_.wait(lock, [&] { return std::ranges::min(running_) >= end; });
}

void thread_team::help(int member) {
  std::unique_lock lock(mutex_);
  while (true) {
    has_work_.wait(lock, [&] { return is_dismissed_ || next_ < released_; });
    if (is_dismissed_) return;
    run_next(member, lock);
    has_progressed_.notify_one();
  }
}

void thread_team::run_next(int member, std::unique_lock<std::mutex>& lock) {
  const std::int64_t number = running_[member] = next_++;
  lock.unlock();
  task_(number);
  lock.lock();
  running_[member] = idle;
}

}  // namespace atidlas::platform
