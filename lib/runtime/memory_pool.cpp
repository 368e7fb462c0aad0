#include "runtime/memory_pool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "core/arithmetic.hpp"

namespace atidlas::runtime {
namespace {

constexpr std::size_t most_idle_blocks = 64;
constexpr std::int64_t idle_share_of_memory = 4;  // A quarter.
constexpr std::int64_t pixel_bytes = 16;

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
  // An application's queue may be held up by an event that only this thread will set.
  if (!queue_->is_shared()) queue_->finish();
}

driver::buffer memory_pool::allocate(std::int64_t bytes) {
  return create(bytes, [&] { return queue_->allocate(bytes); });
}

cl_mem memory_pool::image(std::array<std::int64_t, 2> size) {
  size = {std::max(size[0], image_size_[0]), std::max(size[1], image_size_[1])};
  if (size != image_size_) {
    image_ = create(size[0] * size[1] * pixel_bytes, [&] { return queue_->allocate_image(size); });
    image_size_ = size;
  }
  return image_.get();
}

memory_pool::block memory_pool::borrow(std::int64_t bytes) {
  const std::int64_t size = std::max(bytes, std::min(size_class(bytes), limits_.largest_buffer));
  const auto found = std::ranges::find(idle_.rbegin(), idle_.rend(), size, &block::bytes);
  if (found == idle_.rend()) return {allocate(size), size};
  block result = std::move(*found);
  idle_.erase(std::next(found).base());
  return result;
}

void memory_pool::give_back(block borrowed) {
  idle_.push_back(std::move(borrowed));
  while (idle_.size() > most_idle_blocks ||
         (!idle_.empty() && pooled_bytes() > limits_.global_memory / idle_share_of_memory)) {
    idle_.erase(idle_.begin());
  }
}

std::int64_t memory_pool::pooled_bytes() const {
  std::int64_t total = image_size_[0] * image_size_[1] * pixel_bytes;
  for (block const& b : idle_) total += b.bytes;
  return total;
}

}  // namespace atidlas::runtime
