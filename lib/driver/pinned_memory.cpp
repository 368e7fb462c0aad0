#include "driver/pinned_memory.hpp"

#include "driver/call.hpp"

namespace atidlas::driver {

pinned_memory::pinned_memory(queue const& beside, std::int64_t size)
    : queue_(beside.context(), beside.device()),
      memory_(create(OPENCL(clCreateBuffer), queue_.context(),
                     CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, size, nullptr)),
      mapped_(create(OPENCL(clEnqueueMapBuffer), queue_.get(), memory_.get(), CL_TRUE,
                     CL_MAP_WRITE_INVALIDATE_REGION, 0, size, 0, nullptr, nullptr)) {}

pinned_memory::~pinned_memory() {
  if (is_exiting()) return;
  attempt(OPENCL(clEnqueueUnmapMemObject), queue_.get(), memory_.get(), mapped_, 0, nullptr,
          nullptr);
}

}  // namespace atidlas::driver
