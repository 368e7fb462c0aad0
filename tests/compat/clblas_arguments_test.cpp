#include <cmath>
#include <limits>

#include "application.hpp"
#include "driver/seam.hpp"

// What a clBLAS call accepts, which memory it touches, and the status that it returns.

namespace test {
namespace {

using testing::Each;
using testing::ElementsAre;

constexpr std::size_t huge = std::numeric_limits<std::size_t>::max();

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

TEST_F(Clblas, AnInfinitePartStaysOutOfTheOtherWhereBlasDoesNotMultiply) {
  const FloatComplex one = floatComplex(1, 0);
  const buffer a = make({1, 0, 0, 1});
  const buffer c = make({INFINITY, 0, INFINITY, 5, 7, 7, 1, 0});
  ASSERT_EQ(call(clblasCgemm, by_cols, plain, plain, 1, 1, 1, one, a.get(), 0, 1, a.get(), 1, 1,
                 one, c.get(), 0, 1),
            clblasSuccess);
  EXPECT_THAT(read(c), ElementsAre(INFINITY, 1, INFINITY, 5, 7, 7, 1, 0));
  ASSERT_EQ(call(clblasCherk, by_cols, clblasLower, plain, 2, 1, 3.0F, a.get(), 0, 2, 2.0F, c.get(),
                 0, 2),
            clblasSuccess);
  EXPECT_THAT(read(c), ElementsAre(INFINITY, 0, INFINITY, 13, 7, 7, 5, 0));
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

TEST(ClblasVersion, IsThatOfTheInterface) {
  std::array<cl_uint, 3> version{};
  EXPECT_EQ(clblasGetVersion(version.data(), &version[1], &version[2]), clblasSuccess);
  EXPECT_THAT(version, ElementsAre(2, 12, 0));
  EXPECT_EQ(clblasGetVersion(nullptr, nullptr, nullptr), clblasInvalidValue);
}

}  // namespace
}  // namespace test
