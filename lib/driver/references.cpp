#include "driver/references.hpp"

#include "driver/call.hpp"

namespace atidlas::driver {

bool has_one_reference(cl_command_queue queue) {
  cl_uint count = 0;
  attempt("clGetCommandQueueInfo", clGetCommandQueueInfo, queue, CL_QUEUE_REFERENCE_COUNT,
          sizeof count, &count, nullptr);
  return count == 1;
}

}  // namespace atidlas::driver
