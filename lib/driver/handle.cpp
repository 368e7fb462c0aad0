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

void release::operator()(cl_context it) const { give_up(OPENCL(clReleaseContext), it); }
void release::operator()(cl_command_queue it) const { give_up(OPENCL(clReleaseCommandQueue), it); }
void release::operator()(cl_mem it) const { give_up(OPENCL(clReleaseMemObject), it); }
void release::operator()(cl_program it) const { give_up(OPENCL(clReleaseProgram), it); }
void release::operator()(cl_kernel it) const { give_up(OPENCL(clReleaseKernel), it); }
void release::operator()(cl_event it) const { give_up(OPENCL(clReleaseEvent), it); }

bool is_exiting() { return exiting; }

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
