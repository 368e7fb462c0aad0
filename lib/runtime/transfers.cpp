#include "runtime/transfers.hpp"

#include <algorithm>
#include <atidlas/error.hpp>
#include <atomic>
#include <cstring>
#include <utility>

#include "core/arithmetic.hpp"
#include "platform/threads.hpp"

namespace atidlas::runtime {
namespace {

struct chunk {
  std::int64_t start = 0;
  std::int64_t bytes = 0;
};

/// Deals a transfer out to the threads that ask, so that one which starts late holds up no other.
class chunk_dealer {
 public:
  /// Towards the end, no chunk is over this share of what is left.
  explicit chunk_dealer(std::int64_t bytes, int shares = 1) : bytes_(bytes), shares_(shares) {}

  /// It has no bytes if all are dealt.
  chunk next() {
    std::int64_t start = dealt_;
    while (!dealt_.compare_exchange_weak(start, start + size_at(start))) {
    }
    return {start, size_at(start)};
  }

 private:
  std::int64_t size_at(std::int64_t start) const {
    constexpr std::int64_t least = transfers::chunk_bytes / 4;
    const std::int64_t left = bytes_ - start;
    return std::min({core::round_up(left / shares_ + 1, least), transfers::chunk_bytes, left});
  }

  std::int64_t bytes_;
  int shares_;
  std::atomic<std::int64_t> dealt_ = 0;
};

/// Other makers' drivers may pin the caller's own pages, and then there is nothing to gain.
bool gains_by_staging(detail::device_info const& device) {
  return device.vendor == "nvidia" && !device.shares_host_memory;
}

}  // namespace

transfers::transfers(driver::queue const& queue, detail::device_info const& device, int cores)
    : queue_(&queue), lane_count_(gains_by_staging(device) ? std::min(cores, most_lanes) : 0) {}

transfers::~transfers() {
  try {
    if (!driver::is_exiting()) drain();
  } catch (error const&) {  // NOLINT(bugprone-empty-catch): the device is lost.
  }
}

void transfers::write(cl_mem memory, std::int64_t offset, std::span<const std::byte> from) {
  const std::unique_lock staging = take_lanes(std::ssize(from));
  if (!staging) return queue_->write(memory, offset, std::ssize(from), from.data());
  chunk_dealer chunks(std::ssize(from));
  const int count = std::min(lanes_for(std::ssize(from)), most_writing_lanes);
  platform::run_in_parallel(count, count, [&](int number) {
    auto& [front, back] = lanes_.at(number);
    for (chunk c = chunks.next(); c.bytes > 0; c = chunks.next()) {
      std::memcpy(front.memory, &from[c.start], c.bytes);
      queue_->start_writing(memory, offset + c.start, c.bytes, front.memory, front.move);
      back.await();
      std::swap(front, back);
    }
    back.await();
  });
}

void transfers::read(cl_mem memory, std::int64_t offset, std::span<std::byte> to) {
  const std::unique_lock staging = take_lanes(std::ssize(to));
  if (!staging) return queue_->read(memory, offset, std::ssize(to), to.data());
  const int count = lanes_for(std::ssize(to));
  // The card is idle while the last chunks are copied, so those are small.
  chunk_dealer chunks(std::ssize(to), count);
  platform::run_in_parallel(count, count, [&](int number) {
    const auto fetch_next = [&](slot& into) {
      const chunk c = chunks.next();
      if (c.bytes > 0)
        queue_->start_reading(memory, offset + c.start, c.bytes, into.memory, into.move);
      return c;
    };
    auto& [front, back] = lanes_.at(number);
    for (chunk c = fetch_next(front); c.bytes > 0; std::swap(front, back)) {
      front.await();
      const chunk following = fetch_next(back);
      std::memcpy(&to[c.start], front.memory, c.bytes);
      c = following;
    }
  });
}

int transfers::lanes_for(std::int64_t bytes) const {
  return static_cast<int>(std::min<std::int64_t>(bytes / (2 * chunk_bytes), lane_count_));
}

std::unique_lock<std::mutex> transfers::take_lanes(std::int64_t bytes) {
  if (!may_stage(bytes)) return {};
  // Drivers spin as they wait, so only this thread waits for the work that is ahead.
  driver::wait(queue_->mark().get());
  std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return {};
  try {
    if (!pinned_)
      pinned_ = std::make_unique<driver::pinned_memory>(*queue_, 2 * chunk_bytes * lane_count_);
  } catch (error const&) {
    return {};
  }
  drain();
  for (std::int64_t start = 0; lane & slots : std::span(lanes_).first(lane_count_)) {
    for (slot& each : slots)
      each.memory = pinned_->data() + std::exchange(start, start + chunk_bytes);
  }
  return lock;
}

void transfers::drain() {
  for (lane& slots : lanes_) {
    for (slot& each : slots) {
      if (each.move && !driver::is_over(each.move.get())) driver::wait(each.move.get());
      each.move = nullptr;
    }
  }
}

void transfers::slot::await() {
  if (!move) return;
  driver::wait(move.get());
  driver::check_outcome(move);
  move = nullptr;
}

}  // namespace atidlas::runtime
