#pragma once

#include <atidlas/device.hpp>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "driver/queue.hpp"
#include "ir/kernel.hpp"
#include "runtime/memory_pool.hpp"

// Mesa's llvmpipe gives a work-item 65,535 turns of loops in all, and after that ends each loop at
// its first turn, with no error. On a device that does so, each kernel ends with a loop of two
// turns, and raises a flag if it gets only one. The host waits for the flag, and if it is raised,
// puts back what the kernel overwrote.

namespace atidlas::runtime {

/// Finds out by running a long loop. A pass is kept on disk.
bool cuts_loops_short(driver::queue const& queue, detail::device_info const& device);

/// The program with that last loop in each kernel, and the flag as each one's second argument.
std::string with_loop_checks(std::string source);

class loop_flag {
 public:
  /// It starts lowered.
  explicit loop_flag(driver::queue const& queue);

  cl_mem get() const { return memory_.get(); }
  /// Waits.
  bool is_raised() const;

 private:
  driver::queue const* queue_;
  driver::buffer memory_;
};

/// A copy of all that some kernels may overwrite.
class snapshot {
 public:
  snapshot(driver::queue const& queue, memory_pool& pool, std::span<const ir::kernel> kernels);

  void restore() const;

 private:
  struct part {
    cl_mem original;
    std::int64_t start;  ///< In bytes, as is the end.
    std::int64_t end;
    driver::buffer copy{};
  };

  driver::queue const* queue_;
  std::vector<part> parts_;
};

}  // namespace atidlas::runtime
