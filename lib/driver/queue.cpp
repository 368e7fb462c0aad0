#include "driver/queue.hpp"

#include <fmt/core.h>

#include "driver/call.hpp"
#include "driver/devices.hpp"
#include "driver/failed_call.hpp"

namespace atidlas::driver {
namespace {

handle<cl_context> new_context(cl_device_id device) {
  return handle<cl_context>(create(OPENCL(clCreateContext), nullptr, 1, &device, nullptr, nullptr));
}

handle<cl_context> retained(cl_context context) {
  call(OPENCL(clRetainContext), context);
  return handle<cl_context>(context);
}

template <class T>
T property(cl_command_queue queue, cl_command_queue_info what) {
  return query<T>(OPENCL(clGetCommandQueueInfo), queue, what);
}

template <class T>
T property(cl_mem memory, cl_mem_info what) {
  return query<T>(OPENCL(clGetMemObjectInfo), memory, what);
}

constexpr std::array<std::size_t, 3> corner{};

std::array<std::size_t, 3> rectangle(host_runs const& runs) {
  return {static_cast<std::size_t>(runs.length), static_cast<std::size_t>(runs.count), 1};
}

cl_int status_of(cl_event command) {
  return query<cl_int>(OPENCL(clGetEventInfo), command, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

}  // namespace

std::optional<buffer_region> region_of(cl_mem memory) {
  if (property<cl_mem_object_type>(memory, CL_MEM_TYPE) != CL_MEM_OBJECT_BUFFER) return {};
  auto* const parent = property<cl_mem>(memory, CL_MEM_ASSOCIATED_MEMOBJECT);
  const std::size_t origin = parent != nullptr ? property<std::size_t>(memory, CL_MEM_OFFSET) : 0;
  return buffer_region{property<cl_context>(memory, CL_MEM_CONTEXT),
                       parent != nullptr ? parent : memory, static_cast<std::int64_t>(origin),
                       size_of(memory)};
}

std::int64_t size_of(cl_mem memory) {
  return static_cast<std::int64_t>(property<std::size_t>(memory, CL_MEM_SIZE));
}

buffer retained(cl_mem memory) {
  call(OPENCL(clRetainMemObject), memory);
  return buffer(memory);
}

void wait(cl_event done) { call(OPENCL(clWaitForEvents), 1, &done); }

bool is_over(cl_event command) { return status_of(command) <= CL_COMPLETE; }

void check_outcome(event const& last) {
  const cl_int status = status_of(last.get());
  if (status < 0) throw failed_call(fmt::format("a command ended with status {}", status), status);
}

queue::queue(cl_device_id device) : queue(new_context(device).get(), device) {}

queue::queue(cl_context context, cl_device_id device)
    : device_(device),
      context_(retained(context)),
      queue_(create(OPENCL(clCreateCommandQueue), context, device, 0)) {
  start();
}

queue::queue(cl_command_queue shared)
    : device_(property<cl_device_id>(shared, CL_QUEUE_DEVICE)),
      context_(retained(property<cl_context>(shared, CL_QUEUE_CONTEXT))),
      is_shared_(true),
      out_of_order_((property<cl_command_queue_properties>(shared, CL_QUEUE_PROPERTIES) &
                     CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
  call(OPENCL(clRetainCommandQueue), shared);
  queue_.reset(shared);
  start();
}

void queue::start() {
  stop_releasing_at_exit();
  const auto type = query<cl_device_type>(OPENCL(clGetDeviceInfo), device_, CL_DEVICE_TYPE);
  is_in_host_memory_ = (type & CL_DEVICE_TYPE_CPU) != 0;
  // NVIDIA's driver submits each command as it is enqueued, but for a display it may batch them.
  needs_flush_ = !has_nvidias_driver(device_) || may_have_watchdog(device_);
}

bool queue::has_one_reference() const {
  cl_uint count = 0;
  attempt(OPENCL(clGetCommandQueueInfo), get(), CL_QUEUE_REFERENCE_COUNT, sizeof count, &count,
          nullptr);
  return count == 1;
}

// PoCL otherwise allocates at the first use, where it aborts if there is no room.
std::uint64_t queue::memory_flags() const {
  return CL_MEM_READ_WRITE | (is_in_host_memory_ ? CL_MEM_ALLOC_HOST_PTR : 0);
}

buffer queue::allocate(std::int64_t size) const {
  return buffer(create(OPENCL(clCreateBuffer), context(), memory_flags(), size, nullptr));
}

buffer queue::allocate_copy(std::span<const std::byte> contents) const {
  void* const only_read = const_cast<std::byte*>(contents.data());  // NOLINT(*-const-cast)
  return buffer(create(OPENCL(clCreateBuffer), context(), memory_flags() | CL_MEM_COPY_HOST_PTR,
                       contents.size(), only_read));
}

buffer queue::allocate_image(std::array<std::int64_t, 2> const& size) const {
  const cl_image_format format{CL_RGBA, CL_UNSIGNED_INT32};
  cl_image_desc description{};
  description.image_type = CL_MEM_OBJECT_IMAGE2D;
  description.image_width = static_cast<std::size_t>(size[0]);
  description.image_height = static_cast<std::size_t>(size[1]);
  return buffer(
      create(OPENCL(clCreateImage), context(), memory_flags(), &format, &description, nullptr));
}

// A barrier, and not a chain of our own events: it also waits for what the application enqueued.
void queue::order() const {
  if (!out_of_order_) return;
  try {
    call(OPENCL(clEnqueueBarrierWithWaitList), get(), 0, nullptr, nullptr);
  } catch (out_of_memory const& e) {  // It may follow a command that must not be repeated.
    throw failed_call(e.what(), CL_OUT_OF_HOST_MEMORY);
  }
}

void queue::zero(cl_mem memory, std::int64_t size) const {
  const cl_uint pattern = 0;
  order();
  call(OPENCL(clEnqueueFillBuffer), get(), memory, &pattern,
       size % std::int64_t{sizeof pattern} == 0 ? sizeof pattern : 1, 0, size, 0, nullptr, nullptr);
  order();
  flush();
}

void queue::copy(cl_mem from, std::int64_t from_offset, cl_mem to, std::int64_t to_offset,
                 std::int64_t size) const {
  order();
  call(OPENCL(clEnqueueCopyBuffer), get(), from, to, from_offset, to_offset, size, 0, nullptr,
       nullptr);
  order();
  flush();
}

void queue::write(cl_mem memory, std::int64_t offset, std::int64_t size, void const* from) const {
  order();
  call(OPENCL(clEnqueueWriteBuffer), get(), memory, CL_TRUE, offset, size, from, 0, nullptr,
       nullptr);
  order();
}

void queue::read(cl_mem memory, std::int64_t offset, std::int64_t size, void* to) const {
  order();
  cl_event done = nullptr;
  call(OPENCL(clEnqueueReadBuffer), get(), memory, CL_TRUE, offset, size, to, 0, nullptr, &done);
  check_outcome(event(done));
}

void queue::start_writing(cl_mem memory, std::int64_t offset, std::int64_t size, void const* from,
                          event& done) const {
  order();
  cl_event started = nullptr;
  call(OPENCL(clEnqueueWriteBuffer), get(), memory, CL_FALSE, offset, size, from, 0, nullptr,
       &started);
  done.reset(started);
  order();
  flush();
}

void queue::start_reading(cl_mem memory, std::int64_t offset, std::int64_t size, void* to,
                          event& done) const {
  order();
  cl_event started = nullptr;
  call(OPENCL(clEnqueueReadBuffer), get(), memory, CL_FALSE, offset, size, to, 0, nullptr,
       &started);
  done.reset(started);
  order();
  flush();
}

void queue::start_writing(cl_mem memory, host_runs const& from) const {
  order();
  if (from.pitch == from.length) {
    call(OPENCL(clEnqueueWriteBuffer), get(), memory, CL_FALSE, 0, from.length * from.count,
         from.first, 0, nullptr, nullptr);
  } else {
    call(OPENCL(clEnqueueWriteBufferRect), get(), memory, CL_FALSE, corner.data(), corner.data(),
         rectangle(from).data(), from.length, 0, from.pitch, 0, from.first, 0, nullptr, nullptr);
  }
  order();
}

void queue::read(cl_mem memory, host_runs const& to) const {
  if (to.pitch == to.length) return read(memory, 0, to.length * to.count, to.first);
  order();
  cl_event done = nullptr;
  call(OPENCL(clEnqueueReadBufferRect), get(), memory, CL_TRUE, corner.data(), corner.data(),
       rectangle(to).data(), to.length, 0, to.pitch, 0, to.first, 0, nullptr, &done);
  check_outcome(event(done));
}

void queue::follow(std::span<const cl_event> events) const {
  constexpr std::string_view name = "clEnqueueBarrierWithWaitList";
  // Drivers check a list only in part, whereas their loader checks each object that is queried.
  for (auto* const each : events) {
    cl_context owner = nullptr;
    if (attempt(OPENCL(clGetEventInfo), each, CL_EVENT_CONTEXT, sizeof(cl_context), &owner,
                nullptr) != CL_SUCCESS) {
      fail(name, CL_INVALID_EVENT_WAIT_LIST);
    }
    if (owner != context()) fail(name, CL_INVALID_CONTEXT);
  }
  if (!events.empty())
    call(name, clEnqueueBarrierWithWaitList, get(), events.size(), events.data(), nullptr);
}

event queue::mark() const {
  cl_event marker = nullptr;
  call(OPENCL(clEnqueueMarkerWithWaitList), get(), 0, nullptr, &marker);
  flush();
  return event(marker);
}

void queue::launch(cl_kernel kernel, std::array<std::int64_t, 3> const& groups,
                   std::array<std::size_t, 3> const& group_size, event* done,
                   std::array<std::size_t, 3> const& offsets) const {
  std::array<std::size_t, 3> items{};
  for (std::size_t d = 0; d < items.size(); ++d) {
    items[d] = static_cast<std::size_t>(groups[d]) * group_size[d];
  }
  order();
  cl_event launched = nullptr;
  call(OPENCL(clEnqueueNDRangeKernel), get(), kernel, items.size(), offsets.data(), items.data(),
       group_size.data(), 0, nullptr, done != nullptr ? &launched : nullptr);
  if (done != nullptr) done->reset(launched);
  order();
}

void queue::flush() const {
  if (needs_flush_) attempt(OPENCL(clFlush), get());
}

void queue::finish() const {
  // This is also how memory is freed, so it waits even if there is no room for a marker.
  cl_event marker = nullptr;
  attempt(OPENCL(clEnqueueMarkerWithWaitList), get(), 0, nullptr, &marker);
  const event last(marker);
  call(OPENCL(clFinish), get());
  if (last) check_outcome(last);
}

}  // namespace atidlas::driver
