#pragma once

#include <atidlas/context.hpp>
#include <cstdint>
#include <memory>
#include <mutex>
#include <unordered_set>
#include <vector>

#include "interpreter.hpp"
#include "runtime/memory_pool.hpp"

namespace atidlas::python {

using block = runtime::memory_pool::block;

struct term;

/// The stored terms that no array shows any more, and that only pending ones keep alive.
struct forgotten_terms {
  std::unordered_set<term*> all;
  std::int64_t bytes = 0;
  std::int64_t tolerated_bytes = 0;  ///< What was left when they were last weighed, or less.
};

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
  forgotten_terms& forgotten() { return forgotten_; }
  /// The pending terms whose values depend on the context's precision.
  std::unordered_set<term*>& products() { return products_; }

  /// Returns memory to the pool. It never waits, not even for another thread's compilation.
  void recycle(block used);

  /// The right to evaluate. It keeps a second thread from computing or overwriting what the first
  /// is working on, while that has let go of the GIL. A thread may take it again.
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
  std::recursive_mutex mutex_;
  int turns_ = 0;
  std::vector<block> recycled_;  ///< During the turns.
  forgotten_terms forgotten_;
  std::unordered_set<term*> products_;
};

}  // namespace atidlas::python
