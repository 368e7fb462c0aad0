#include <clBLAS.h>

#include <cmath>
#include <limits>
#include <map>
#include <thread>

#include "driver/queue.hpp"
#include "driver/seam.hpp"
#include "support/devices.hpp"

// What is particular to calls on buffers. every_routine.c has the arithmetic.

namespace test {
namespace {

using ad::driver::buffer;
using ad::driver::event;
using ad::driver::handle;
using testing::Each;
using testing::ElementsAre;
using floats = std::vector<float>;
using queue_handle = handle<cl_command_queue>;

constexpr clblasOrder by_rows = clblasRowMajor;
constexpr clblasOrder by_cols = clblasColumnMajor;
constexpr clblasTranspose plain = clblasNoTrans;
constexpr std::size_t huge = std::numeric_limits<std::size_t>::max();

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

template <class T>
T property(cl_event of, cl_event_info what) {
  T answer{};
  EXPECT_EQ(clGetEventInfo(of, what, sizeof answer, &answer, nullptr), CL_SUCCESS);
  return answer;
}

bool is_complete(cl_event e) {
  return property<cl_int>(e, CL_EVENT_COMMAND_EXECUTION_STATUS) == CL_COMPLETE;
}

/// The arguments of a valid product of 2x3 and 3x4, in the least buffers that can hold them.
struct product {
  clblasOrder order = by_cols;
  clblasTranspose trans = plain;
  std::size_t k = 3;
  std::array<cl_mem, 3> memory{};
  std::array<std::size_t, 3> offset{1, 1, 1};
  std::array<std::size_t, 3> ld{3, 4, 3};
  cl_uint queue_count = 1;
  cl_command_queue* queues = nullptr;
  cl_uint wait_count = 0;
  cl_event const* wait_list = nullptr;

  clblasStatus run(cl_event* done) const {
    return clblasSgemm(order, trans, plain, 2, 4, k, 1, memory[0], offset[0], ld[0], memory[1],
                       offset[1], ld[1], 0, memory[2], offset[2], ld[2], queue_count, queues,
                       wait_count, wait_list, done);
  }
};

TEST_F(Clblas, EachWrongArgumentHasItsStatusAndNothingIsWritten) {
  const std::array buffers{make(floats(9, 1)), make(floats(16, 1)), make(floats(12, -1))};
  const product valid{.memory = {buffers[0].get(), buffers[1].get(), buffers[2].get()},
                      .queues = &queue};
  const application other;
  const buffer foreign = other.make(floats(16));
  const event foreign_gate = other.make_gate();
  const std::array<cl_event, 2> events{nullptr, foreign_gate.get()};
  cl_command_queue no_queue = nullptr;
  cl_event done = nullptr;
  const auto with = [&](auto change) {
    product wrong = valid;
    change(wrong);
    return wrong.run(&done);
  };

  for (int i = 0; i < 3; ++i) {
    SCOPED_TRACE(i);
    EXPECT_EQ(with([&](product& p) { p.memory[i] = nullptr; }), clblasInvalidMatA + i);
    EXPECT_EQ(with([&](product& p) { p.memory[i] = foreign.get(); }), clblasInvalidContext);
    EXPECT_EQ(with([&](product& p) { p.ld[i] -= 2; }), clblasInvalidLeadDimA + i);
    for (const std::size_t more : {std::size_t{5}, huge / 4 + 2, huge / 2 + 2, huge}) {
      EXPECT_EQ(with([&](product& p) { p.ld[i] = more; }), clblasInsufficientMemMatA + i);
      EXPECT_EQ(with([&](product& p) { p.offset[i] = more; }), clblasInsufficientMemMatA + i);
    }
    EXPECT_EQ(with([&](product& p) { ++p.offset[i]; }), clblasInsufficientMemMatA + i);
  }
  EXPECT_EQ(with([](product& p) { p.k = 0; }), clblasInvalidDim);
  EXPECT_EQ(with([](product& p) { p.k = huge; }), clblasInsufficientMemMatA);
  EXPECT_EQ(with([](product& p) { p.trans = static_cast<clblasTranspose>(3); }),
            clblasInvalidValue);
  EXPECT_EQ(with([](product& p) { p.queue_count = 0; }), clblasInvalidValue);
  EXPECT_EQ(with([](product& p) { p.queues = nullptr; }), clblasInvalidValue);
  EXPECT_EQ(with([&](product& p) { p.queues = &no_queue; }), clblasInvalidCommandQueue);
  EXPECT_EQ(with([](product& p) { p.wait_count = 1; }), clblasInvalidEventWaitList);
  EXPECT_EQ(with([&](product& p) { p.wait_list = events.data(); }), clblasInvalidEventWaitList);
  EXPECT_EQ(with([&](product& p) { p.wait_count = 1, p.wait_list = events.data(); }),
            clblasInvalidEventWaitList);
  EXPECT_EQ(with([&](product& p) { p.wait_count = 1, p.wait_list = &events[1]; }),
            clblasInvalidContext);
  clblasTeardown();
  EXPECT_EQ(valid.run(&done), clblasNotInitialized);
  EXPECT_EQ(done, nullptr);
  EXPECT_THAT(read(buffers[2]), Each(-1));

  clblasSetup();
  EXPECT_EQ(valid.run(nullptr), clblasSuccess);
  EXPECT_THAT(read(buffers[2]), ElementsAre(-1, 3, 3, -1, 3, 3, -1, 3, 3, -1, 3, 3));
  clSetUserEventStatus(foreign_gate.get(), CL_COMPLETE);
}

TEST_F(Clblas, VectorsResultsBandsAndPackedTrianglesAreCheckedByTheirExactExtent) {
  const buffer five = make(floats(5));
  const buffer large = make(floats(64));
  cl_mem x = five.get();
  cl_mem y = large.get();
  // A zero alpha leaves nothing to do, and still everything to check.
  EXPECT_EQ(call(clblasSaxpy, 3, 0.0F, x, 0, -2, y, 0, 1), clblasSuccess);
  EXPECT_EQ(call(clblasSaxpy, 3, 0.0F, x, 1, -2, y, 0, 1), clblasInsufficientMemVecX);
  EXPECT_EQ(call(clblasSaxpy, 3, 0.0F, y, 0, 1, x, 0, 3), clblasInsufficientMemVecY);
  EXPECT_EQ(call(clblasSaxpy, huge, 0.0F, x, 0, INT32_MIN, y, 0, 1), clblasInsufficientMemVecX);
  EXPECT_EQ(call(clblasSaxpy, 3, 0.0F, x, 0, 0, y, 0, 1), clblasInvalidIncX);
  EXPECT_EQ(call(clblasSaxpy, 3, 0.0F, x, 0, 1, y, 0, 0), clblasInvalidIncY);
  EXPECT_EQ(call(clblasSaxpy, 3, 0.0F, x, 0, 1, nullptr, 0, 1), clblasInvalidVecY);
  EXPECT_EQ(call(clblasSaxpy, 0, 0.0F, x, 0, 1, y, 0, 1), clblasInvalidDim);
  EXPECT_EQ(call(clblasSdot, 3, x, 5, y, 0, 1, y, 0, 1, nullptr), clblasInsufficientMemVecY);
  EXPECT_EQ(call(clblasSrotm, 3, y, 0, 1, y, 8, 1, x, 1), clblasInsufficientMemVecY);

  EXPECT_EQ(call(clblasSspr, by_cols, clblasUpper, 2, 0.0F, y, 0, 1, x, 2), clblasSuccess);
  EXPECT_EQ(call(clblasSspr, by_cols, clblasUpper, 3, 0.0F, y, 0, 1, x, 0),
            clblasInsufficientMemMatA);
  const auto lower_band = [&](std::size_t offset, std::size_t ld) {
    return call(clblasSsbmv, by_cols, clblasLower, 3, 1, 0.0F, x, offset, ld, y, 0, 1, 1.0F, y, 8,
                1);
  };
  EXPECT_EQ(lower_band(0, 2), clblasSuccess);
  EXPECT_EQ(lower_band(1, 2), clblasInsufficientMemMatA);
  EXPECT_EQ(lower_band(0, 1), clblasInvalidLeadDimA);
  EXPECT_EQ(call(clblasSgbmv, by_cols, plain, huge, 2, 0, 0, 1.0F, x, 0, 1, y, 0, 1, 1.0F, y, 8, 1),
            clblasInvalidDim);
  EXPECT_EQ(
      call(clblasCherk, by_cols, clblasLower, clblasTrans, 1, 1, 1.0F, y, 0, 1, 1.0F, y, 8, 1),
      clblasInvalidValue);
}

TEST_F(Clblas, AnImageIsNoMatrix) {
  if (ad::default_context().device().limits().largest_image[0] == 0) GTEST_SKIP() << "no images";
  const buffer image = ad::driver::queue(queue).allocate_image({4, 4});
  EXPECT_EQ(call(clblasSscal, 1, 2.0F, image.get(), 0, 1), clblasInvalidVecX);
}

TEST_F(Clblas, TheFailuresOfADeviceBecomeStatuses) {
  const buffer x = make({1, 2});
  cl_int failure = CL_SUCCESS;
  const ad::driver::seam faulty(
      {.describe = [](auto& info) { info.limits.has_double = false; },
       .call = [&](std::string_view name) { return name == "clSetKernelArg" ? failure : 0; }});
  EXPECT_EQ(call(clblasDscal, 1, 2.0, x.get(), 0, 1), clblasInvalidDevice);
  EXPECT_EQ(call(clblasSscal, 2, 2.0F, x.get(), 0, 1), clblasSuccess);
  failure = CL_MEM_OBJECT_ALLOCATION_FAILURE;
  EXPECT_EQ(call(clblasSscal, 2, 2.0F, x.get(), 0, 1), clblasOutOfResources);
  failure = CL_INVALID_MEM_OBJECT;
  EXPECT_EQ(call(clblasSscal, 2, 2.0F, x.get(), 0, 1), clblasInvalidMemObject);
  EXPECT_THAT(read(x), ElementsAre(2, 4));
}

TEST_F(Clblas, NeedsNoMoreThanTheLeastBuffersAndWritesNoMore) {
  const buffer a = make({1, 2, NAN, 3});
  const buffer x = make({1, 99, 1});
  EXPECT_EQ(call(clblasStrmv, by_rows, clblasUpper, plain, clblasNonUnit, 2, a.get(), 0, 2, x.get(),
                 0, 2, nullptr),
            clblasSuccess);
  EXPECT_THAT(read(x), ElementsAre(3, 99, 3));

  const buffer ones = make(floats(7, 1));
  const buffer y = make(floats(256, -1));
  EXPECT_EQ(call(clblasSaxpy, 7, 2.0F, ones.get(), 0, 1, y.get(), 100, 1), clblasSuccess);
  floats expected(256, -1);
  std::fill_n(expected.begin() + 100, 7, 1);
  EXPECT_EQ(read(y), expected);
}

TEST_F(Clblas, SwapsTwoRowsInOneKernelAndReadsBeforeItWritesWhereVectorsOverlap) {
  const buffer a = make({1, 2, 3, 4, 5, 6});
  int launches = 0;
  const ad::driver::seam counting({.call = [&](std::string_view name) {
    return launches += name == "clEnqueueNDRangeKernel", 0;
  }});
  for (int turn = 0; turn < 3; ++turn) {
    launches = 0;
    EXPECT_EQ(call(clblasSswap, 3, a.get(), 0, 2, a.get(), 1, 2), clblasSuccess);
  }
  EXPECT_EQ(launches, 1);
  EXPECT_THAT(read(a), ElementsAre(2, 1, 4, 3, 6, 5));
  EXPECT_EQ(call(clblasSswap, 3, a.get(), 0, 2, a.get(), 0, -2), clblasSuccess);
  EXPECT_THAT(read(a), ElementsAre(6, 1, 4, 3, 2, 5));
}

TEST_F(Clblas, ASubBufferHasItsOwnOriginAndEnd) {
  const buffer parent = make(floats(2048, 1));
  const cl_buffer_region region{1024 * sizeof(float), 4 * sizeof(float)};
  const buffer part(
      clCreateSubBuffer(parent.get(), 0, CL_BUFFER_CREATE_TYPE_REGION, &region, nullptr));
  EXPECT_EQ(call(clblasSscal, 4, 2.0F, part.get(), 1, 1), clblasInsufficientMemVecX);
  EXPECT_EQ(call(clblasSscal, 3, 2.0F, part.get(), 1, 1), clblasSuccess);
  floats expected(2048, 1);
  std::fill_n(expected.begin() + 1025, 3, 2);
  EXPECT_EQ(read(parent), expected);
}

TEST_F(Clblas, SolvesWithinAnyLimitOnWorkGroups) {
  for (const std::int64_t limit : {64, 1}) {
    const ad::driver::seam limited({.describe = [&](auto& info) {
      info.limits.work_group_size = limit;
      info.limits.work_item_sizes.fill(limit);
    }});
    const buffer a = make({2, NAN, 1, 4});
    const buffer b = make({2, 9});
    EXPECT_EQ(call(clblasStrsm, by_rows, clblasLeft, clblasLower, plain, clblasNonUnit, 2, 1, 1.0F,
                   a.get(), 0, 2, b.get(), 0, 1),
              clblasSuccess);
    EXPECT_THAT(read(b), ElementsAre(1, 2));
    clblasTeardown();
    clblasSetup();
  }
}

// A call that blocked would never return, since the gate opens only afterwards.
TEST_F(Clblas, ACallFollowsItsWaitListEvenWithNothingToDo) {
  const buffer x = make({1, 2});
  const buffer y = make({10, 20});
  const queue_handle other = make_queue();
  for (const float alpha : {0.0F, 1.0F}) {
    const event gate = make_gate();
    cl_event after = gate.get();
    cl_event done = nullptr;
    ASSERT_EQ(clblasSaxpy(2, alpha, x.get(), 0, 1, y.get(), 0, 1, 1, &queue, 1, &after, &done),
              clblasSuccess);
    const event owned(done);
    clFlush(queue);
    EXPECT_THAT(read(y, other.get()), ElementsAre(10, 20));
    EXPECT_FALSE(is_complete(done));
    clSetUserEventStatus(after, CL_COMPLETE);
    EXPECT_EQ(clWaitForEvents(1, &done), CL_SUCCESS);
  }
  EXPECT_THAT(read(y, other.get()), ElementsAre(11, 22));
}

TEST_F(Clblas, DoesNotBlockEvenToMakeRoom) {
  const buffer x = make({1, 2});
  ASSERT_EQ(call(clblasSscal, 2, 1.5F, x.get(), 0, 1), clblasSuccess);
  const event gate = make_gate();
  cl_event after = gate.get();
  bool has_failed = false;
  const ad::driver::seam once({.call = [&](std::string_view name) {
    const bool fails = name == "clEnqueueNDRangeKernel" && !std::exchange(has_failed, true);
    return fails ? CL_MEM_OBJECT_ALLOCATION_FAILURE : CL_SUCCESS;
  }});
  EXPECT_EQ(clblasSscal(2, 2, x.get(), 0, 1, 1, &queue, 1, &after, nullptr), clblasSuccess);
  clSetUserEventStatus(after, CL_COMPLETE);
  EXPECT_THAT(read(x), ElementsAre(3, 6));
}

TEST_F(Clblas, TheEventCoversAllTheKernelsOnEitherKindOfQueue) {
  for (const queue_handle& own :
       {make_queue(), make_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)}) {
    // The second is too large for one kernel on any device.
    for (const std::size_t n : {1000, 3000}) {
      cl_command_queue q = own ? own.get() : queue;
      floats twice_identity(n * n);
      for (std::size_t i = 0; i < n; ++i) twice_identity[i * n + i] = 2;
      const buffer a = make(twice_identity);
      const buffer x = make(floats(n, 6));
      cl_event done = nullptr;
      ASSERT_EQ(clblasStrsv(by_cols, clblasLower, plain, clblasNonUnit, n, a.get(), 0, n, x.get(),
                            0, 1, 1, &q, 0, nullptr, &done),
                clblasSuccess);
      const event owned(done);
      ASSERT_EQ(clWaitForEvents(1, &done), CL_SUCCESS);
      EXPECT_THAT(read(x, make_queue().get()), Each(3));
    }
  }
}

TEST_F(Clblas, CallsTakeEffectInOrderOnAQueueThatIsOutOfOrder) {
  const queue_handle own = make_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  if (!own) GTEST_SKIP() << "the device has only queues that are in order";
  queue = own.get();
  constexpr std::size_t n = 1 << 20;
  const buffer ones = make(floats(n, 1));
  const buffer x = make(floats(n));
  for (int turn = 0; turn < 100; ++turn)
    call(clblasSaxpy, n, 1.0F, ones.get(), 0, 1, x.get(), 0, 1);
  EXPECT_THAT(read(x), Each(100));
}

TEST_F(Clblas, LeavesNoEventBehind) {
  constexpr std::size_t n = 65;
  const buffer ones = make(floats(n * n, 1));
  const buffer c = make(floats(n * n));
  std::map<std::string_view, int> calls;
  const ad::driver::seam counting(
      {.call = [&](std::string_view name) { return ++calls[name], 0; }});
  for (int turn = 0; turn <= 1000; ++turn) {
    if (turn == 1) calls.clear();  // The first also rehearses its kernels.
    cl_event done = nullptr;
    ASSERT_EQ(clblasSgemm(by_cols, plain, plain, n, n, n, 1, ones.get(), 0, n, ones.get(), 0, n, 0,
                          c.get(), 0, n, 1, &queue, 0, nullptr, &done),
              clblasSuccess);
    ASSERT_EQ(clReleaseEvent(done), CL_SUCCESS);
  }
  EXPECT_THAT(read(c), Each(n));
  EXPECT_EQ(calls["clEnqueueNDRangeKernel"] + calls["clEnqueueMarkerWithWaitList"],
            1000 + calls["clReleaseEvent"]);
  EXPECT_EQ(calls["clCreateBuffer"], 0);
}

TEST_F(Clblas, ScratchDoesNotPileUpWhileTheHostRunsAhead) {
  constexpr std::size_t k = 100000;
  const buffer a = make(floats(k * 64, 1));
  const buffer b = make(floats(k * 8, 1));
  const buffer c = make(floats(std::size_t{64} * 8));
  int allocations = 0;
  const ad::driver::seam counting(
      {.call = [&](std::string_view name) { return allocations += name == "clCreateBuffer", 0; }});
  for (int turn = 0; turn < 200; ++turn) {
    if (turn == 1) allocations = 0;
    call(clblasSgemm, by_cols, clblasTrans, plain, 64, 8, k, 1.0F, a.get(), 0, k, b.get(), 0, k,
         0.0F, c.get(), 0, 64);
  }
  EXPECT_THAT(read(c), Each(k));
  EXPECT_EQ(allocations, 0);
}

TEST_F(Clblas, ANewQueueFreesTheScratchOfTheOthers) {
  const buffer a = make({1, 2, NAN, 3});
  const buffer x = make({1, 99, 1});
  ASSERT_EQ(call(clblasStrmv, by_rows, clblasUpper, plain, clblasNonUnit, 2, a.get(), 0, 2, x.get(),
                 0, 2, nullptr),
            clblasSuccess);
  int releases = 0;
  const ad::driver::seam counting(
      {.call = [&](std::string_view name) { return releases += name == "clReleaseMemObject", 0; }});
  const queue_handle next = make_queue();
  queue = next.get();
  EXPECT_EQ(call(clblasSaxpy, 2, 0.0F, a.get(), 0, 1, x.get(), 0, 1), clblasSuccess);
  EXPECT_GT(releases, 0);
}

TEST_F(Clblas, TeardownReleasesEveryContext) {
  std::map<std::string_view, int> calls;
  const ad::driver::seam counting(
      {.call = [&](std::string_view name) { return ++calls[name], 0; }});
  constexpr int count = 70;
  for (int turn = 0; turn < count; ++turn) {
    application one;
    const buffer x = one.make({1, 2});
    ASSERT_EQ(one.call(clblasSscal, 2, 3.0F, x.get(), 0, 1), clblasSuccess);
    ASSERT_THAT(one.read(x), ElementsAre(3, 6));
  }
  EXPECT_GT(calls["clReleaseProgram"], 0) << "the oldest are given up before teardown";
  clblasTeardown();
  // The application's own releases go through the seam too.
  EXPECT_EQ(calls["clReleaseContext"], calls["clRetainContext"] + count);
  EXPECT_EQ(calls["clReleaseCommandQueue"],
            calls["clRetainCommandQueue"] + calls["clCreateCommandQueue"] + count);
  EXPECT_EQ(calls["clReleaseMemObject"], calls["clCreateBuffer"] + count);
  EXPECT_EQ(calls["clReleaseProgram"],
            calls["clCreateProgramWithSource"] + calls["clCreateProgramWithBinary"]);
}

TEST_F(Clblas, ServesEightThreadsOnSharedAndOwnQueues) {
  const auto work = [&](int t) {
    const queue_handle own = make_queue();
    cl_command_queue q = t % 2 == 0 ? queue : own.get();
    const buffer ones = make(floats(256, 1));
    const buffer c = make(floats(256));
    for (int turn = 0; turn < 500; ++turn) {
      clblasSgemm(by_cols, plain, plain, 16, 16, 16, static_cast<float>(t), ones.get(), 0, 16,
                  ones.get(), 0, 16, 0, c.get(), 0, 16, 1, &q, 0, nullptr, nullptr);
    }
    EXPECT_THAT(read(c, q), Each(16 * t));
  };
  std::array<std::jthread, 8> threads;
  for (int t = 0; std::jthread & each : threads) each = std::jthread(work, ++t);
}

TEST(ClblasVersion, IsThatOfTheInterface) {
  std::array<cl_uint, 3> version{};
  EXPECT_EQ(clblasGetVersion(version.data(), &version[1], &version[2]), clblasSuccess);
  EXPECT_THAT(version, ElementsAre(2, 12, 0));
  EXPECT_EQ(clblasGetVersion(nullptr, nullptr, nullptr), clblasInvalidValue);
}

}  // namespace
}  // namespace test
