#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "driver/queue.hpp"
#include "ir/arguments.hpp"
#include "planner/planner.hpp"
#include "runtime/fault_watch.hpp"
#include "runtime/given_configs.hpp"
#include "runtime/kernel_chooser.hpp"
#include "runtime/memory_pool.hpp"

namespace atidlas::runtime {

/// What the C interfaces ask of a run, and C++ has no words for.
struct run_options {
  planning::sequence order = planning::sequence::in_order;
  /// The queue is held up for these only once the kernels are built: until then some drivers would
  /// hold up the host too.
  std::span<const cl_event> after{};
  /// Receives the event of the last launch, if there is any. That comes after all the others.
  driver::event* done = nullptr;
};

/// Enqueues a plan's kernels, which share one workspace and one image. A kernel for whose scratch
/// there is no room, or whose loops the device cuts short, gives way to the profile's next. That
/// holds for this plan only.
class launcher {
 public:
  /// `aside` is a queue that has none of the user's work.
  launcher(driver::queue const& queue, driver::queue const& aside, memory_pool& pool,
           fault_watch& faults, kernel_chooser& chooser, log_level log)
      : queue_(&queue),
        aside_(&aside),
        pool_(&pool),
        faults_(&faults),
        chooser_(&chooser),
        log_(log) {}

  /// A choice that is `given` never gives way.
  void run(std::span<const ir::kernel> kernels, std::span<const choice> choices,
           given_configs const& given, run_options const& options);

  std::int64_t launches() const { return launches_; }

 private:
  struct task {
    task(launcher const& owner, ir::kernel const& k, choice const& how);

    ir::kernel const* kernel;
    choice chosen;
    launch_plan plan;
  };
  struct workspace {
    memory_pool::block buffer;
    memory_pool::image image;
  };
  using condition = std::function<bool(templates::kernel_config const&, launch_plan const&)>;

  bool replace(task& t, condition const& is_wanted);
  bool economize(std::span<task> tasks);
  workspace borrow_for(std::span<task> tasks);

  // Each launches the first of `tasks`, and may exchange the workspace for one that suits them all.
  void launch_first(std::span<task> tasks, workspace& shared, fault_watch::session const& faults);
  /// False if the device cuts short every kernel that could do it.
  bool launch_first_checked(std::span<task> tasks, workspace& shared,
                            fault_watch::session const& faults);
  void launch(task const& t, workspace const& shared, fault_watch::session const& faults,
              cl_mem loop_flag);

  driver::queue const* queue_;
  driver::queue const* aside_;
  memory_pool* pool_;
  fault_watch* faults_;
  kernel_chooser* chooser_;
  log_level log_;
  std::int64_t launches_ = 0;

  // Of the plan that is being launched.
  given_configs const* given_ = nullptr;
  driver::event* done_ = nullptr;
  std::vector<task> tasks_;
  ir::number_buffer numbers_{};
};

}  // namespace atidlas::runtime
