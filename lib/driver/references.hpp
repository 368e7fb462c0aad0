#pragma once

#include <atidlas/detail/opencl_handles.hpp>

namespace atidlas::driver {

/// Whether nothing but the caller seems to hold the queue. OpenCL does not promise that a count is
/// exact, so this may only decide what a cache keeps.
bool has_one_reference(cl_command_queue queue);

}  // namespace atidlas::driver
