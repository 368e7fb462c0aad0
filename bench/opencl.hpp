#pragma once

#include <CL/cl.h>

#include <atidlas/context.hpp>
#include <stdexcept>
#include <string>

namespace bench {

inline void check(cl_int status) {
  if (status != CL_SUCCESS)
    throw std::runtime_error("OpenCL failed with " + std::to_string(status));
}

inline cl_context opencl_context(atidlas::context const& where) {
  cl_context context = nullptr;
  check(clGetCommandQueueInfo(where.queue(), CL_QUEUE_CONTEXT, sizeof(cl_context), &context,
                              nullptr));
  return context;
}

}  // namespace bench
