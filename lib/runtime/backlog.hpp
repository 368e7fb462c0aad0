#pragma once

#include <atidlas/device.hpp>
#include <cstdint>

#include "driver/queue.hpp"

namespace atidlas::runtime {

/// Keeps a loop that never waits from running ever further ahead of the device. A driver holds each
/// command, and each buffer that it uses, until it has run.
///
/// The work is cut into stretches, and the host waits for the one before last, so that the device
/// always has some. An application's queue may be waiting for the application, and is left alone.
class backlog {
 public:
  static constexpr std::int64_t launches_per_stretch = 8192;

  backlog(driver::queue const& queue, device_limits const& limits)
      : queue_(&queue), bytes_per_stretch_(limits.global_memory / 16) {}

  /// To be called between statements, with all that the context has launched and allocated so far.
  void limit(std::int64_t launches, std::int64_t bytes);

 private:
  driver::queue const* queue_;
  std::int64_t bytes_per_stretch_;

  // The end of the last stretch.
  driver::event marker_;
  std::int64_t launches_ = 0;
  std::int64_t bytes_ = 0;
};

}  // namespace atidlas::runtime
