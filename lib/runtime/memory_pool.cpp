#include "runtime/memory_pool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "core/arithmetic.hpp"

namespace atidlas::runtime {
namespace {

constexpr std::size_t most_idle_blocks = 64;

std::int64_t most_idle_bytes(device_limits const& limits) { return limits.global_memory / 4; }

/// Eight sizes to each doubling, so that similar requests share blocks and waste at most an eighth.
std::int64_t size_class(std::int64_t bytes) {
  const auto octave = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(bytes)));
  return core::round_up(bytes, std::max<std::int64_t>(octave / 8, 256));
}

}  // namespace

template <class Make>
driver::buffer memory_pool::create(std::int64_t bytes, Make make) {
  if (bytes > limits_.largest_buffer) {
    throw out_of_memory(fmt::format("cannot allocate {} bytes: the device's largest buffer is {}",
                                    bytes, limits_.largest_buffer));
  }
  try {
    driver::buffer result = with_room(*this, make);
    ++allocations_;
    allocated_bytes_ += bytes;
    return result;
  } catch (out_of_memory const& e) {
    throw out_of_memory(fmt::format("cannot allocate {} bytes: {}", bytes, e.what()));
  }
}

void memory_pool::make_room() {
  idle_.clear();
  idle_image_ = {};
  // An application's queue may be held up by an event that only this thread will set.
  if (!queue_->is_shared()) queue_->finish();
}

driver::buffer memory_pool::allocate(std::int64_t bytes) {
  return create(bytes, [&] { return queue_->allocate(bytes); });
}

memory_pool::block memory_pool::borrow(std::int64_t bytes) {
  const std::int64_t size = std::max(bytes, std::min(size_class(bytes), limits_.largest_buffer));
  const auto found = std::ranges::find(idle_.rbegin(), idle_.rend(), size, &block::bytes);
  if (found == idle_.rend()) {
    block fresh{allocate(size), size};
    fresh.claim = faults_->claim(fresh.memory.get());
    return fresh;
  }
  block result = std::move(*found);
  idle_.erase(std::next(found).base());
  return result;
}

void memory_pool::give_back(block borrowed) {
  faults_->forget(borrowed.memory.get());
  idle_.push_back(std::move(borrowed));
  trim();
}

memory_pool::image memory_pool::borrow_image(std::array<std::int64_t, 2> size) {
  const std::array kept = idle_image_.size;
  if (size[0] <= kept[0] && size[1] <= kept[1]) return std::exchange(idle_image_, {});
  idle_image_ = {};
  // One that also serves the last use keeps a loop of two from allocating.
  const std::array both{std::max(size[0], kept[0]), std::max(size[1], kept[1])};
  if (image_bytes(both) <= std::min(most_idle_bytes(limits_), limits_.largest_buffer)) size = both;
  return {create(image_bytes(size), [&] { return queue_->allocate_image(size); }), size};
}

void memory_pool::give_back(image borrowed) {
  idle_image_ = std::move(borrowed);
  trim();
}

void memory_pool::trim() {
  const auto is_over = [&] { return pooled_bytes() > most_idle_bytes(limits_); };
  if (idle_image_.memory && is_over()) idle_image_ = {};
  while (idle_.size() > most_idle_blocks || is_over()) idle_.erase(idle_.begin());
}

std::int64_t memory_pool::pooled_bytes() const {
  std::int64_t total = image_bytes(idle_image_.size);
  for (block const& b : idle_) total += b.bytes;
  return total;
}

}  // namespace atidlas::runtime
