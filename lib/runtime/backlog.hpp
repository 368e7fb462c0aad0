#pragma once

#include <atidlas/device.hpp>
#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

#include "driver/queue.hpp"

namespace atidlas::runtime {

/// Keeps a loop that never waits from running ever further ahead of the device. A driver holds each
/// command, and each buffer that it uses, until it has run.
///
/// Markers go in among the work, and the host waits for those that are a stretch of work behind it,
/// so that the device always has some. An application's queue may be waiting for the application.
/// So there the markers are close together, and the host waits only while they keep completing.
class backlog {
 public:
  static constexpr std::int64_t launches_per_stretch = 8192;

  backlog(driver::queue const& queue, device_limits const& limits);

  /// To be called between statements, with all that the context has launched and allocated so far.
  void limit(std::int64_t launches, std::int64_t bytes);

 private:
  using clock = std::chrono::steady_clock;
  static constexpr clock::duration least_patience = std::chrono::milliseconds(500);

  struct work {
    std::int64_t launches = 0;
    std::int64_t bytes = 0;

    bool is_past(work const& start, work const& distance) const {
      return launches - start.launches >= distance.launches ||
             bytes - start.bytes >= distance.bytes;
    }
  };
  struct marker {
    driver::event reached;
    work before;
  };

  /// False if the queue seems to be held up.
  bool await(cl_event reached);

  driver::queue const* queue_;
  work stretch_;
  work spacing_;
  work last_marked_;
  std::vector<marker> markers_;  ///< The oldest first.

  clock::duration patience_ = least_patience;
  std::optional<clock::time_point> waiting_since_;  ///< For the oldest marker.
};

}  // namespace atidlas::runtime
