#pragma once

#include <array>
#include <atidlas/device.hpp>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>

#include "driver/pinned_memory.hpp"
#include "driver/queue.hpp"

namespace atidlas::runtime {

/// Moves bytes between the host and a context's buffers. Any thread may call any member.
///
/// A card reaches only pinned memory, and NVIDIA's driver copies to and from that on one core, at a
/// fifth of the link's rate. So there a large transfer is *staged*. It is cut into chunks, which
/// several threads take in turn. Each has a *lane* of two pinned slots, and copies a chunk to or
/// from one while the card moves that of the other.
class transfers {
 public:
  /// That of a huge page, so that threads seldom wait for the same fault in new memory.
  static constexpr std::int64_t chunk_bytes = std::int64_t{2} << 20;
  /// With fewer the driver is as fast.
  static constexpr int least_lanes = 4;
  static constexpr int most_lanes = 12;
  static constexpr int most_writing_lanes = 8;
  static constexpr std::int64_t least_staged_bytes = 2 * chunk_bytes * least_lanes;

  transfers(driver::queue const& queue, detail::device_info const& device, int cores);
  transfers(transfers const&) = delete;
  transfers& operator=(transfers const&) = delete;
  ~transfers();

  /// If so, it is several commands, and another thread's may come between them.
  bool may_stage(std::int64_t bytes) const { return lanes_for(bytes) >= least_lanes; }

  /// Both wait. The offset is in bytes.
  void write(cl_mem memory, std::int64_t offset, std::span<const std::byte> from);
  void read(cl_mem memory, std::int64_t offset, std::span<std::byte> to);

 private:
  struct slot {
    std::byte* memory = nullptr;
    driver::event move;  ///< The command that may still be using it.

    void await();
  };
  using lane = std::array<slot, 2>;

  int lanes_for(std::int64_t bytes) const;
  /// The lock is not held if the transfer is better left to the driver: it is small, another thread
  /// has the lanes, or there is no memory to pin.
  std::unique_lock<std::mutex> take_lanes(std::int64_t bytes);
  /// Waits for the commands that a failed transfer has left behind.
  void drain();

  driver::queue const* queue_;
  int lane_count_;
  std::mutex mutex_;
  std::unique_ptr<driver::pinned_memory> pinned_;
  std::array<lane, most_lanes> lanes_;
};

}  // namespace atidlas::runtime
