#pragma once

#include <array>
#include <atidlas/device.hpp>
#include <atidlas/error.hpp>
#include <cstdint>
#include <vector>

#include "driver/queue.hpp"
#include "runtime/fault_watch.hpp"

namespace atidlas::runtime {

/// A context's device memory: it makes all buffers, and keeps scratch ones for reuse.
///
/// Commands run in order, so scratch can go back as soon as its last use is enqueued. A loop that
/// never waits therefore needs no more memory than one turn of it.
class memory_pool {
 public:
  struct block {
    driver::buffer memory;
    std::int64_t bytes = 0;
    buffer_claim claim{};
  };
  struct image {
    driver::buffer memory;
    std::array<std::int64_t, 2> size{};
  };

  memory_pool(driver::queue const& queue, device_limits const& limits, fault_watch& faults)
      : queue_(&queue), limits_(limits), faults_(&faults) {}

  /// Its pixels are `uint4`.
  static std::int64_t image_bytes(std::array<std::int64_t, 2> size) {
    return size[0] * size[1] * 16;
  }

  /// A buffer for good. Makes room before it throws `out_of_memory`.
  driver::buffer allocate(std::int64_t bytes);

  /// Scratch of at least `bytes`. One that is not given back is simply freed.
  block borrow(std::int64_t bytes);
  void give_back(block borrowed);
  /// The same for an image of at least this width and height. Only one is kept.
  image borrow_image(std::array<std::int64_t, 2> size);
  void give_back(image borrowed);

  /// Frees all that it can: the kept scratch and, on a queue of our own, whatever only unfinished
  /// commands still hold.
  void make_room();

  std::int64_t allocations() const { return allocations_; }
  /// Of all those allocations, freed or not.
  std::int64_t allocated_bytes() const { return allocated_bytes_; }
  std::int64_t pooled_bytes() const;

 private:
  template <class Make>
  driver::buffer create(std::int64_t bytes, Make make);
  void trim();

  driver::queue const* queue_;
  device_limits limits_;
  fault_watch* faults_;
  std::vector<block> idle_;  ///< The longest unused first.
  image idle_image_;
  std::int64_t allocations_ = 0;
  std::int64_t allocated_bytes_ = 0;
};

/// Calls `work` once more if it runs out of memory, after `owner` has made room. That is for
/// commands too, since some drivers allocate a buffer only at its first use.
template <class Owner, class Work>
auto with_room(Owner& owner, Work work) {
  try {
    return work();
  } catch (out_of_memory const&) {
    owner.make_room();
    return work();
  }
}

}  // namespace atidlas::runtime
