#pragma once

#include <atidlas/context.hpp>
#include <memory>
#include <mutex>
#include <vector>

#include "interpreter.hpp"
#include "runtime/memory_pool.hpp"

namespace atidlas::python {

using block = runtime::memory_pool::block;

/// A context, as Python's arrays share it.
class site {
 public:
  /// The one site that is on the queue of `where`.
  static std::shared_ptr<site> of(context const& where, bool owns_queue);
  /// Null if there is none.
  static std::shared_ptr<site> on_queue(cl_command_queue queue);
  /// Waits for the queues that are atidlas's own.
  static void finish_all();

  site(context const& where, bool owns_queue);
  site(site const&) = delete;
  site& operator=(site const&) = delete;
  ~site();

  context const& where() const { return *context_; }
  runtime::engine& engine() const;

  /// Returns memory to the pool. It never waits, not even for another thread's compilation.
  void recycle(block used);

  /// The right to evaluate. It keeps a second thread from computing or overwriting what the first
  /// is working on, while that has let go of the GIL.
  class turn {
   public:
    explicit turn(site& of);
    turn(turn const&) = delete;
    turn& operator=(turn const&) = delete;
    ~turn();

   private:
    driver_use use_;
    site* site_;
  };

 private:
  std::unique_ptr<const context> context_;
  bool owns_queue_;
  std::mutex mutex_;
  bool is_busy_ = false;
  std::vector<block> recycled_;  ///< While it was busy.
};

}  // namespace atidlas::python
