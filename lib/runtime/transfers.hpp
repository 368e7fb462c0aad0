#pragma once

#include <array>
#include <atidlas/device.hpp>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>

#include "driver/pinned_memory.hpp"
#include "driver/queue.hpp"

namespace atidlas::runtime {

/// Moves bytes between the host and a context's buffers. Any thread may call any member.
///
/// A card reaches only pinned memory, and NVIDIA's driver copies to and from that on one core, at a
/// fifth of the link's rate. So there a large transfer is *staged*. It goes in chunks through a
/// ring of pinned slots, and several cores copy some chunks while the card moves others.
class transfers {
 public:
  static constexpr std::int64_t least_staged_bytes = std::int64_t{8} << 20;
  static constexpr std::int64_t slot_bytes = std::int64_t{4} << 20;
  static constexpr int slots = 4;

  transfers(driver::queue const& queue, detail::device_info const& device);
  transfers(transfers const&) = delete;
  transfers& operator=(transfers const&) = delete;
  ~transfers();

  /// If so, it is several commands, and another thread's may come between them.
  bool may_stage(std::int64_t bytes) const { return gains_ && bytes >= least_staged_bytes; }

  /// Both wait. The offset is in bytes.
  void write(cl_mem memory, std::int64_t offset, std::span<const std::byte> from);
  void read(cl_mem memory, std::int64_t offset, std::span<std::byte> to);

 private:
  /// The lock is not held if the transfer is better left to the driver: it is small, another thread
  /// has the ring, or there is no memory to pin.
  std::unique_lock<std::mutex> take_ring(std::int64_t bytes);
  /// Waits for the commands that a failed transfer has left behind.
  void drain();

  std::byte* slot_of(std::int64_t chunk) const;
  driver::event& move_of(std::int64_t chunk) { return moves_.at(chunk % slots); }
  /// Until the card has moved the chunk, if there is such a one.
  void await(std::int64_t chunk);

  driver::queue const* queue_;
  bool gains_;
  std::mutex mutex_;
  std::optional<driver::pinned_memory> ring_;
  std::array<driver::event, slots> moves_;  ///< The command that may still be using each slot.
};

}  // namespace atidlas::runtime
