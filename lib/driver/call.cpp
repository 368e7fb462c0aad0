#include "driver/call.hpp"

#include <fmt/core.h>

#include <atidlas/error.hpp>
#include <mutex>

#include "driver/failed_call.hpp"

namespace atidlas::driver {
namespace {

/// The statuses that are the user's to act on. The others are found by number in <CL/cl.h>.
std::string_view meaning(cl_int status) {
  switch (status) {
    case CL_DEVICE_NOT_AVAILABLE: return ": the device is not available";
    case CL_COMPILER_NOT_AVAILABLE: return ": the driver has no compiler";
    case CL_MEM_OBJECT_ALLOCATION_FAILURE: return ": the device is out of memory";
    case CL_OUT_OF_RESOURCES: return ": the device is out of resources";
    case CL_OUT_OF_HOST_MEMORY: return ": the host is out of memory";
    case CL_INVALID_COMMAND_QUEUE: return ": the command queue is not valid";
    case CL_INVALID_MEM_OBJECT: return ": the buffer is not valid";
    case CL_INVALID_BUFFER_SIZE: return ": the device allows no buffer of that size";
    case CL_INVALID_WORK_GROUP_SIZE: return ": the work-group is too large for this kernel";
    default: return "";
  }
}

}  // namespace

cl_int intercept(std::string_view name) {
  static std::recursive_mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  return seam::active->call(name);
}

void fail(std::string_view name, cl_int status) {
  const std::string message =
      fmt::format("{} failed with status {}{}", name, status, meaning(status));
  // Some drivers allocate a buffer at its first use, and then have only the vaguer status to give.
  const bool first_use = name == "clCreateBuffer" || name == "clCreateImage" ||
                         name == "clEnqueueFillBuffer" || name.starts_with("clEnqueueWriteBuffer");
  // Some compilers say this of a kernel that is too large for them, and another may still build.
  if (name == "clBuildProgram") throw failed_call(message, status);
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY ||
      status == CL_INVALID_BUFFER_SIZE || (status == CL_OUT_OF_RESOURCES && first_use)) {
    throw out_of_memory(message);
  }
  throw failed_call(message, status);
}

}  // namespace atidlas::driver
