#include "runtime/transfers.hpp"

#include <algorithm>
#include <atidlas/error.hpp>
#include <cstring>

#include "core/arithmetic.hpp"
#include "platform/pages.hpp"
#include "platform/thread_team.hpp"

namespace atidlas::runtime {
namespace {

/// What a core copies at a time.
constexpr std::int64_t piece_bytes = std::int64_t{256} << 10;
/// Of the ring's slots, the cores work on this many, and the card on the others.
constexpr int slots_for_cores = 2;
constexpr int slots_for_card = transfers::slots - slots_for_cores;

/// How a transfer is cut into chunks for the card, and those into pieces for the cores.
class partition {
 public:
  /// The first chunk and the last overlap with nothing, so a short transfer has short ones.
  explicit partition(std::int64_t bytes)
      : bytes_(bytes),
        chunk_bytes_(std::min(core::round_up(bytes / 8, piece_bytes), transfers::slot_bytes)) {}

  struct part {
    std::int64_t start;
    std::int64_t bytes;
  };

  std::int64_t chunks() const { return core::divide_up(bytes_, chunk_bytes_); }
  part chunk(std::int64_t number) const { return cut(number, chunk_bytes_); }
  part piece(std::int64_t number) const { return cut(number, piece_bytes); }

  std::int64_t chunk_of(part const& piece) const { return piece.start / chunk_bytes_; }
  std::int64_t start_in_chunk(part const& piece) const { return piece.start % chunk_bytes_; }
  std::int64_t pieces_before(std::int64_t chunk) const {
    return core::divide_up(std::clamp<std::int64_t>(chunk * chunk_bytes_, 0, bytes_), piece_bytes);
  }

  /// Each must have enough to copy to pay for starting its thread.
  int cores() const {
    constexpr std::int64_t bytes_per_core = std::int64_t{2} << 20;
    constexpr std::int64_t most = 8;
    return std::min(static_cast<int>(std::min(bytes_ / bytes_per_core, most)),
                    platform::usable_cores());
  }

 private:
  part cut(std::int64_t number, std::int64_t length) const {
    return {number * length, std::min(length, bytes_ - number * length)};
  }

  std::int64_t bytes_;
  std::int64_t chunk_bytes_;
};

/// New memory gets its pages when it is first written, a huge page at a time. Cores that copy
/// neighbouring pieces would all wait for the same one, so each first touches some of its own.
void touch_pages(std::span<std::byte> memory, std::int64_t huge_page) {
  const std::int64_t end =
      std::min((huge_page + 1) * platform::huge_page_bytes, std::ssize(memory));
  for (std::int64_t at = huge_page * platform::huge_page_bytes; at < end;
       at += platform::page_bytes)
    memory[at] = {};
}

}  // namespace

// Other makers' drivers may pin the caller's own pages, and then there is nothing to gain.
transfers::transfers(driver::queue const& queue, detail::device_info const& device)
    : queue_(&queue),
      gains_(device.vendor == "nvidia" && !device.shares_host_memory &&
             platform::usable_cores() > 1) {}

transfers::~transfers() {
  try {
    if (!driver::is_exiting()) drain();
  } catch (error const&) {  // NOLINT(bugprone-empty-catch): the device is lost.
  }
}

void transfers::write(cl_mem memory, std::int64_t offset, std::span<const std::byte> from) {
  const std::unique_lock ring = take_ring(std::ssize(from));
  if (!ring) return queue_->write(memory, offset, std::ssize(from), from.data());

  const partition parts(std::ssize(from));
  platform::thread_team cores(parts.cores(), [&](std::int64_t number) {
    const partition::part piece = parts.piece(number);
    std::memcpy(slot_of(parts.chunk_of(piece)) + parts.start_in_chunk(piece), &from[piece.start],
                piece.bytes);
  });
  for (std::int64_t c = 0; c < parts.chunks(); ++c) {
    await(c - slots_for_card - 1);
    cores.release(parts.pieces_before(c + slots_for_cores));
    cores.finish(parts.pieces_before(c + 1));
    const auto [start, bytes] = parts.chunk(c);
    queue_->start_writing(memory, offset + start, bytes, slot_of(c), move_of(c));
  }
  for (int slot = 0; slot < slots; ++slot) await(slot);
}

void transfers::read(cl_mem memory, std::int64_t offset, std::span<std::byte> to) {
  const std::unique_lock ring = take_ring(std::ssize(to));
  if (!ring) return queue_->read(memory, offset, std::ssize(to), to.data());

  const partition parts(std::ssize(to));
  const std::int64_t touches = core::divide_up(std::ssize(to), platform::huge_page_bytes);
  const auto tasks_before = [&](std::int64_t chunk) {
    return touches + parts.pieces_before(chunk);
  };
  platform::thread_team cores(parts.cores(), [&](std::int64_t number) {
    if (number < touches) return touch_pages(to, number);
    const partition::part piece = parts.piece(number - touches);
    std::memcpy(&to[piece.start], slot_of(parts.chunk_of(piece)) + parts.start_in_chunk(piece),
                piece.bytes);
  });
  for (std::int64_t c = 0; c < parts.chunks() + slots_for_card; ++c) {
    // No piece is copied until all pages are touched, nor is a slot filled until it is empty.
    if (c >= slots_for_card) cores.finish(tasks_before(c - slots + 1));
    if (c < parts.chunks()) {
      const auto [start, bytes] = parts.chunk(c);
      queue_->start_reading(memory, offset + start, bytes, slot_of(c), move_of(c));
    }
    await(c - slots_for_card);
    cores.release(tasks_before(c - slots_for_card + 1));
  }
  cores.finish(tasks_before(parts.chunks()));
}

std::unique_lock<std::mutex> transfers::take_ring(std::int64_t bytes) {
  if (!may_stage(bytes)) return {};
  std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return {};
  try {
    if (!ring_) ring_.emplace(*queue_, slots * slot_bytes);
  } catch (error const&) {
    return {};
  }
  drain();
  return lock;
}

void transfers::drain() {
  for (driver::event& move : moves_) {
    if (move && !driver::is_over(move.get())) driver::wait(move.get());
    move = nullptr;
  }
}

std::byte* transfers::slot_of(std::int64_t chunk) const {
  return ring_->data() + chunk % slots * slot_bytes;
}

void transfers::await(std::int64_t chunk) {
  if (chunk < 0 || !move_of(chunk)) return;
  driver::wait(move_of(chunk).get());
  driver::check_outcome(move_of(chunk));
  move_of(chunk) = nullptr;
}

}  // namespace atidlas::runtime
