#include "driver/handle.hpp"

#include <atomic>
#include <cstdlib>

#include "driver/call.hpp"
#include "platform/this_process.hpp"

namespace atidlas::driver {
namespace {

std::atomic<bool> exiting = false;  // NOLINT(*-avoid-non-const-global-variables)

template <class Function, class Object>
void give_up(std::string_view name, Function function, Object object) {
  if (!exiting) attempt(name, function, object);
}

}  // namespace

void release::operator()(cl_context object) const {
  give_up("clReleaseContext", clReleaseContext, object);
}

void release::operator()(cl_command_queue object) const {
  give_up("clReleaseCommandQueue", clReleaseCommandQueue, object);
}

void release::operator()(cl_mem object) const {
  give_up("clReleaseMemObject", clReleaseMemObject, object);
}

void release::operator()(cl_program object) const {
  give_up("clReleaseProgram", clReleaseProgram, object);
}

void release::operator()(cl_kernel object) const {
  give_up("clReleaseKernel", clReleaseKernel, object);
}

void release::operator()(cl_event object) const {
  give_up("clReleaseEvent", clReleaseEvent, object);
}

void stop_releasing_at_exit() {
  std::atexit([] { exiting = true; });
  // A static array that is made later is destroyed before that handler runs, but after this is.
  struct at_end_of_main {
    ~at_end_of_main() { exiting = true; }
  };
  if (platform::is_main_thread()) {
    thread_local const at_end_of_main guard;
  }
}

}  // namespace atidlas::driver
