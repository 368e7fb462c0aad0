#pragma once

#include <atomic>

#include "driver/queue.hpp"
#include "runtime/memory_pool.hpp"

namespace atidlas::runtime {

/// Brings word of an index out of range from a kernel to the next wait. A wait costs nothing more
/// unless a kernel that checks indices has been launched since the last.
class fault_watch {
 public:
  explicit fault_watch(driver::queue const& queue) : queue_(&queue) {}

  /// The `ir::fault_record` for a launch. The caller holds the engine's lock.
  cl_mem record(memory_pool& pool);
  /// To be called after that launch.
  void note_use() { unread_ = true; }
  /// Throws `shape_error` if the record has been filled in, and clears it. It needs no lock.
  void report();

 private:
  driver::queue const* queue_;
  driver::buffer record_;
  std::atomic<bool> unread_ = false;
};

}  // namespace atidlas::runtime
