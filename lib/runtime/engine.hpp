#pragma once

#include <atidlas/detail/reflection.hpp>
#include <atidlas/device.hpp>
#include <atidlas/statistics.hpp>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "driver/queue.hpp"
#include "ir/arguments.hpp"
#include "planner/planner.hpp"
#include "runtime/backlog.hpp"
#include "runtime/fault_watch.hpp"
#include "runtime/given_recipes.hpp"
#include "runtime/kernel_chooser.hpp"
#include "runtime/memory_pool.hpp"
#include "runtime/program_cache.hpp"
#include "runtime/recent_statements.hpp"
#include "runtime/scratch.hpp"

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

/// What a context is: it plans statements, finds their kernels and launches them.
///
/// One lock covers a statement from planning to its last enqueue, as kernel arguments and the
/// reuse of scratch both need. Waiting for a result is done without it.
class engine {
 public:
  explicit engine(cl_device_id own) : engine(driver::queue(own)) {}
  explicit engine(cl_command_queue shared) : engine(driver::queue(shared)) {}
  engine(engine const&) = delete;
  engine(engine&&) = delete;
  engine& operator=(engine const&) = delete;
  engine& operator=(engine&&) = delete;
  ~engine() = default;

  atidlas::device const& device() const { return device_; }
  driver::queue const& queue() const { return queue_; }
  atidlas::statistics statistics();
  atidlas::precision precision();
  void set_precision(atidlas::precision allowed);

  /// A buffer for the elements of a dense view; null if it has none.
  driver::buffer allocate(core::view const& elements);

  /// Enqueues statements. Every kernel is built, and all scratch found, before the first launch.
  void run(std::span<const ir::statement> statements,
           detail::given_parameters const* parameters = nullptr, run_options options = {});
  void run(core::view const& target, ir::flat_tree tree) { run({{{&target, tree}}}); }
  std::string explain(std::span<const ir::statement> statements,
                      detail::given_parameters const* parameters);

  /// To be called after a wait. Throws, once, if a kernel has met an index out of range.
  void report_faults() { faults_.report(); }

  /// Scratch for a caller's own use.
  memory_pool::block borrow(std::int64_t bytes);
  void give_back(memory_pool::block borrowed);
  void make_room();

 private:
  explicit engine(driver::queue queue);
  engine(driver::queue& queue, detail::device_info const& info);

  void refresh_profile();
  choice choose(ir::kernel const& k);
  templates::recipe recipe_of_update(ir::kernel const& k);

  planning::kernel_list& plan(std::span<const ir::statement> statements,
                              detail::given_parameters const* parameters, bool explaining);
  void execute(planning::kernel_list& plan);
  void launch_all(std::span<const ir::kernel> kernels, std::span<const choice> choices);
  void launch_one(ir::kernel const& k, choice const& chosen, launch_plan const& plan,
                  cl_mem workspace, cl_mem image);

  driver::queue queue_;
  atidlas::device device_;
  log_level log_;

  std::mutex mutex_;
  memory_pool pool_;
  backlog backlog_;
  fault_watch faults_;
  program_cache programs_;
  std::int64_t profile_generation_ = -1;
  recipe_finder finder_;
  kernel_chooser chooser_;
  recent_statements recent_;
  planning::planner planner_;
  scratch scratch_;
  std::int64_t launches_ = 0;
  atidlas::precision precision_ = requested_precision();

  // Of the statements that are being planned.
  given_recipes given_;
  bool explaining_ = false;
  run_options options_;

  // Kept between statements for their capacity.
  std::vector<choice> choices_;
  std::vector<launch_plan> launch_plans_;
  ir::number_buffer numbers_{};
};

}  // namespace atidlas::runtime
