#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "driver/program.hpp"
#include "driver/queue.hpp"
#include "runtime/command_list.hpp"

// The one place where a plan's kernels are launched, for a context and for a tuner's worker alike.

namespace atidlas::runtime {

/// The memory that commands run on.
struct bindings {
  std::span<const cl_mem> buffers{};  ///< By slot.
  cl_mem workspace = nullptr;
  cl_mem image = nullptr;
  cl_mem fault_records = nullptr;
  cl_mem loop_flag = nullptr;  ///< For programs that were built to take one.
};

/// The scratch that serves each of some commands in turn.
struct scratch_size {
  std::int64_t workspace_bytes = 0;
  std::array<std::int64_t, 2> image{};
};
scratch_size scratch_for(std::span<const command> commands);

/// Enqueues the command's launches from `next` on, and counts them there, so that a call that has
/// failed can be taken up again. The last one's event replaces `done`, if that is given.
void execute(command const& work, driver::program& built, bindings const& memory,
             driver::queue const& queue, std::size_t& next, driver::event* done = nullptr);

}  // namespace atidlas::runtime
