#pragma once

#include <clBLAS.h>

#include "driver/queue.hpp"
#include "support/devices.hpp"

// What the tests of clBLAS share. every_routine.c has the arithmetic.

namespace test {

using ad::driver::buffer;
using ad::driver::event;
using ad::driver::handle;
using floats = std::vector<float>;
using queue_handle = handle<cl_command_queue>;

inline constexpr clblasOrder by_rows = clblasRowMajor;
inline constexpr clblasOrder by_cols = clblasColumnMajor;
inline constexpr clblasTranspose plain = clblasNoTrans;

/// An application with OpenCL objects of its own.
struct application {
  cl_device_id device = ad::default_context().device().handle();
  handle<cl_context> context{clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr)};
  queue_handle own_queue = make_queue();
  cl_command_queue queue = own_queue.get();

  queue_handle make_queue(cl_command_queue_properties properties = 0) const {
    return queue_handle(clCreateCommandQueue(context.get(), device, properties, nullptr));
  }
  event make_gate() const { return event(clCreateUserEvent(context.get(), nullptr)); }

  buffer make(floats values) const {
    return buffer(clCreateBuffer(context.get(), CL_MEM_COPY_HOST_PTR, values.size() * sizeof(float),
                                 values.data(), nullptr));
  }

  static floats read(buffer const& from, cl_command_queue through) {
    floats values(ad::driver::size_of(from.get()) / sizeof(float));
    EXPECT_EQ(clEnqueueReadBuffer(through, from.get(), CL_TRUE, 0, values.size() * sizeof(float),
                                  values.data(), 0, nullptr, nullptr),
              CL_SUCCESS);
    return values;
  }
  floats read(buffer const& from) const { return read(from, queue); }

  /// Calls a routine on the queue, with no events.
  template <class Routine, class... Arguments>
  clblasStatus call(Routine routine, Arguments... arguments) {
    return routine(arguments..., 1, &queue, 0, nullptr, nullptr);
  }
};

class Clblas : public testing::Test, public application {
 protected:
  void SetUp() override { ASSERT_EQ(clblasSetup(), clblasSuccess); }
  void TearDown() override { clblasTeardown(); }
};

}  // namespace test
