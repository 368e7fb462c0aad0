#pragma once

#include <atidlas/detail/opencl_handles.hpp>
#include <atidlas/device.hpp>
#include <atidlas/statistics.hpp>
#include <atidlas/types.hpp>
#include <memory>
#include <utility>

namespace atidlas {

namespace runtime {
class engine;
}

namespace detail {
struct context_access;
}

/// A device, a queue on it, and the kernels and scratch memory that go with them.
///
/// Copies refer to the same context, which lives as long as any of them or of its arrays. Any
/// number of threads may use it at once.
class context {
 public:
  /// A context with a queue of its own.
  explicit context(atidlas::device const& on);
  /// A context that enqueues on an application's queue, in order or not. It retains the queue.
  explicit context(cl_command_queue queue);

  atidlas::device const& device() const;
  /// The queue on which all the work goes. It is not retained for the caller.
  cl_command_queue queue() const;
  /// Waits for everything enqueued so far.
  void finish() const;
  atidlas::statistics statistics() const;
  /// Of the float products in later statements. It starts as `ATIDLAS_PRECISION` says, or as
  /// `ieee`.
  void set_precision(atidlas::precision allowed) const;
  atidlas::precision precision() const;

  friend bool operator==(context const&, context const&) = default;

 private:
  friend detail::context_access;

  explicit context(std::shared_ptr<runtime::engine> engine) : engine_(std::move(engine)) {}

  std::shared_ptr<runtime::engine> engine_;
};

/// The context of arrays that were given none: on `ATIDLAS_DEVICE`, else the best GPU, else a CPU.
/// Another may be assigned to it, while no other thread uses the library.
context& default_context();

}  // namespace atidlas
