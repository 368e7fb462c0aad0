#include "driver/queue.hpp"

#include <atidlas/error.hpp>

#include "driver/call.hpp"

namespace atidlas::driver {
namespace {

handle<cl_context> retained(cl_context context) {
  call("clRetainContext", clRetainContext, context);
  return handle<cl_context>(context);
}

template <class T>
T property(cl_command_queue queue, cl_command_queue_info what) {
  return query<T>("clGetCommandQueueInfo", clGetCommandQueueInfo, queue, what);
}

template <class T>
T property(cl_mem memory, cl_mem_info what) {
  return query<T>("clGetMemObjectInfo", clGetMemObjectInfo, memory, what);
}

}  // namespace

queue::queue(cl_device_id device)
    : device_(device),
      context_(create("clCreateContext", clCreateContext, nullptr, 1, &device, nullptr, nullptr)) {
  open();
}

queue::queue(cl_context context, cl_device_id device)
    : device_(device), context_(retained(context)) {
  open();
}

queue::queue(cl_command_queue shared)
    : device_(property<cl_device_id>(shared, CL_QUEUE_DEVICE)),
      context_(retained(property<cl_context>(shared, CL_QUEUE_CONTEXT))),
      out_of_order_((property<cl_command_queue_properties>(shared, CL_QUEUE_PROPERTIES) &
                     CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
  call("clRetainCommandQueue", clRetainCommandQueue, shared);
  queue_.reset(shared);
  stop_releasing_at_exit();
}

void queue::open() {
  queue_.reset(create("clCreateCommandQueue", clCreateCommandQueue, context(), device_, 0));
  stop_releasing_at_exit();
}

buffer queue::allocate(std::int64_t size) const {
  return buffer(
      create("clCreateBuffer", clCreateBuffer, context(), CL_MEM_READ_WRITE, size, nullptr));
}

buffer queue::allocate_image(std::array<std::int64_t, 2> const& size) const {
  const cl_image_format format{CL_RGBA, CL_UNSIGNED_INT32};
  cl_image_desc description{};
  description.image_type = CL_MEM_OBJECT_IMAGE2D;
  description.image_width = static_cast<std::size_t>(size[0]);
  description.image_height = static_cast<std::size_t>(size[1]);
  return buffer(create("clCreateImage", clCreateImage, context(), CL_MEM_READ_WRITE, &format,
                       &description, nullptr));
}

adopted_buffer queue::adopt(cl_mem memory) const {
  if (property<cl_context>(memory, CL_MEM_CONTEXT) != context()) {
    throw device_error(
        "cannot wrap a buffer of another OpenCL context; make the atidlas context from a queue of "
        "the buffer's");
  }
  if (property<cl_mem_object_type>(memory, CL_MEM_TYPE) != CL_MEM_OBJECT_BUFFER) {
    throw device_error("cannot wrap an image: only buffers can be seen as matrices");
  }
  auto* const parent = property<cl_mem>(memory, CL_MEM_ASSOCIATED_MEMOBJECT);
  auto* const root = parent != nullptr ? parent : memory;
  const auto origin = static_cast<std::int64_t>(property<std::size_t>(memory, CL_MEM_OFFSET));
  const auto size = static_cast<std::int64_t>(property<std::size_t>(memory, CL_MEM_SIZE));
  call("clRetainMemObject", clRetainMemObject, root);
  return {buffer(root), origin, size};
}

// A barrier, and not a chain of our own events: it also waits for what the application enqueued.
void queue::order() const {
  if (!out_of_order_) return;
  call("clEnqueueBarrierWithWaitList", clEnqueueBarrierWithWaitList, get(), 0, nullptr, nullptr);
}

void queue::zero(cl_mem memory, std::int64_t size) const {
  const cl_uint pattern = 0;
  order();
  call("clEnqueueFillBuffer", clEnqueueFillBuffer, get(), memory, &pattern,
       size % std::int64_t{sizeof pattern} == 0 ? sizeof pattern : 1, 0, size, 0, nullptr, nullptr);
  order();
}

void queue::write(cl_mem memory, std::int64_t offset, std::int64_t size, void const* from) const {
  order();
  call("clEnqueueWriteBuffer", clEnqueueWriteBuffer, get(), memory, CL_TRUE, offset, size, from, 0,
       nullptr, nullptr);
  order();
}

void queue::read(cl_mem memory, std::int64_t offset, std::int64_t size, void* to) const {
  order();
  call("clEnqueueReadBuffer", clEnqueueReadBuffer, get(), memory, CL_TRUE, offset, size, to, 0,
       nullptr, nullptr);
}

void queue::launch(cl_kernel kernel, std::array<std::int64_t, 3> const& groups,
                   std::array<std::size_t, 3> const& group_size) const {
  std::array<std::size_t, 3> items{};
  for (std::size_t d = 0; d < items.size(); ++d) {
    items[d] = static_cast<std::size_t>(groups[d]) * group_size[d];
  }
  order();
  call("clEnqueueNDRangeKernel", clEnqueueNDRangeKernel, get(), kernel, items.size(), nullptr,
       items.data(), group_size.data(), 0, nullptr, nullptr);
  order();
}

void queue::finish() const { call("clFinish", clFinish, get()); }

}  // namespace atidlas::driver
