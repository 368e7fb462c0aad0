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
#include "runtime/fault_watch.hpp"
#include "runtime/kernel_chooser.hpp"
#include "runtime/memory_pool.hpp"
#include "runtime/program_cache.hpp"
#include "runtime/recent_statements.hpp"

namespace atidlas::runtime {

/// What a context is: it plans statements, finds their kernels and launches them.
///
/// One lock covers a statement from planning to its last enqueue, as kernel arguments and the
/// reuse of scratch both need. Waiting for the device is done without it.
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

  /// A buffer for the elements of a dense view; null if it has none.
  driver::buffer allocate(core::view const& elements);

  /// Enqueues statements. If it throws, nothing has been written to the last one's target.
  void run(std::span<const ir::statement> statements,
           detail::given_parameters const* parameters = nullptr);
  void run(core::view const& target, ir::flat_tree tree) { run({{{&target, tree}}}); }
  std::string explain(std::span<const ir::statement> statements,
                      detail::given_parameters const* parameters);

  /// To be called after a wait. Throws, once, if a kernel has met an index out of range.
  void report_faults() { faults_.report(); }

  /// Scratch for a caller's own use.
  memory_pool::block borrow(std::int64_t bytes);
  void give_back(memory_pool::block borrowed);

 private:
  explicit engine(driver::queue queue);
  engine(driver::queue& queue, detail::device_info const& info);

  void refresh_profile();
  planning::kernel_list& plan(std::span<const ir::statement> statements,
                              detail::given_parameters const* parameters);
  void execute(planning::kernel_list& plan);
  void launch_all(ir::kernel const& k, choice const& chosen);

  driver::queue queue_;
  atidlas::device device_;
  log_level log_;

  std::mutex mutex_;
  memory_pool pool_;
  fault_watch faults_;
  program_cache programs_;
  device_profile profile_;
  kernel_chooser chooser_;
  recent_statements recent_;
  planning::planner planner_;
  bool keeps_products_ = false;  ///< The caller gave parameters for gemm, so none becomes a gemv.
  std::int64_t launches_ = 0;

  // Kept between statements for their capacity.
  std::vector<choice> choices_;
  std::vector<memory_pool::block> temporaries_;
  std::vector<std::size_t> last_user_;  ///< Of each temporary.
  ir::number_buffer numbers_{};
};

}  // namespace atidlas::runtime
