#pragma once

#include <atidlas/detail/opencl_handles.hpp>
#include <memory>
#include <type_traits>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
using cl_context = struct _cl_context*;
using cl_event = struct _cl_event*;
using cl_kernel = struct _cl_kernel*;
using cl_program = struct _cl_program*;
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace atidlas::driver {

/// Gives up one reference, unless the process is exiting and the driver may already be gone.
struct release {
  void operator()(cl_context it) const;
  void operator()(cl_command_queue it) const;
  void operator()(cl_mem it) const;
  void operator()(cl_program it) const;
  void operator()(cl_kernel it) const;
  void operator()(cl_event it) const;
};

/// One reference to an OpenCL object.
template <class Object>
using handle = std::unique_ptr<std::remove_pointer_t<Object>, release>;

/// Arranges for `release` to stop at exit, before any exit handler that a driver has registered so
/// far runs. Drivers register them as they load, and again as their compilers do.
void stop_releasing_at_exit();
/// Whether it has stopped. A destructor may then make no other call to the driver either.
bool is_exiting();

}  // namespace atidlas::driver
