#pragma once

#include <cstddef>
#include <cstdint>

#include "driver/queue.hpp"

namespace atidlas::driver {

/// Host memory that the driver has locked in place, so that a card can read and write it directly.
/// It must outlive the commands that use it.
class pinned_memory {
 public:
  /// For the queues of the same context.
  pinned_memory(queue const& beside, std::int64_t size);
  pinned_memory(pinned_memory const&) = delete;
  pinned_memory& operator=(pinned_memory const&) = delete;
  ~pinned_memory();

  std::byte* data() const { return static_cast<std::byte*>(mapped_); }

 private:
  queue queue_;  ///< Its own, so that mapping and unmapping wait for nobody's work.
  buffer memory_;
  void* mapped_;
};

}  // namespace atidlas::driver
