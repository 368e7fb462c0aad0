#include <CL/cl.h>

#include "driver/queue.hpp"
#include "driver/seam.hpp"
#include "support/host_matrix.hpp"
#include "support/ledger.hpp"
#include "support/sandbox.hpp"
#include "support/structured_cases.hpp"

// Each OpenCL call of a small program fails in turn. The results are right or an ad::error is
// thrown, the context goes on working, and nothing leaks. Queries and arguments fail only with
// --full.

namespace test {
namespace {

using matrix = ad::matrix<float>;

/// Scratch, a workspace, an update in place, a check of indices, two statements together and a
/// factorization. Each result is right unless something throws.
void work_on(ad::context const& where) {
  const matrix t({{2, 0}, {1, 4}}, where);
  matrix x(2, 2, where);
  x = x + 1;
  x = t * x;
  EXPECT_TRUE(holds(x, {{2, 2}, {5, 5}}));
  x = solve(lower(t), x);
  const ad::vector<std::int32_t> rows({1}, where);
  EXPECT_EQ(sum(take_rows(x, rows)).get(), 2);
  matrix y(2, 2, where);
  ad::fuse(assign(x, x + 1), assign(y, t * trans(t)));
  EXPECT_TRUE(holds(cholesky(y).factor(), {{2, 0}, {1, 4}}));
  where.finish();
}

/// Does that work with the call of this number failing. Returns false if there are not so many.
bool survives_failure_of(int number, cl_command_queue shared) {
  const ad::device device = ad::default_context().device();
  ledger calls;
  int left = number;
  const ad::driver::seam seam({.call = [&](std::string_view name) {
    const bool is_query = name.starts_with("clGet") || name == "clSetKernelArg";
    const bool counts = !name.starts_with("clRelease") && (exhaustive() || !is_query);
    if (counts && left-- == 0) return number % 2 == 0 ? CL_OUT_OF_HOST_MEMORY : CL_OUT_OF_RESOURCES;
    calls.note(name);
    return CL_SUCCESS;
  }});
  std::optional<ad::context> where;
  try {
    where = shared != nullptr ? ad::context(shared) : ad::context(device);
    work_on(*where);
  } catch (ad::error const& e) {
    EXPECT_LT(left, 0) << e.what();
  }
  const bool has_failed = std::exchange(left, -1) < 0;
  if (where) work_on(*where);
  where.reset();
  calls.expect_nothing_held();
  return has_failed;
}

void fail_each_call(cl_command_queue shared, bool from_source = false) {
  load_operations(R"(
      <operation name="gemm"><kernel template="gemm_fallback"/></operation>
      <operation name="trsm"><kernel template="trsm_cpu"/></operation>
      <operation name="reduction"><kernel template="reduction_cpu"/></operation>
      <operation name="matrix_axpy"><kernel template="matrix_axpy"/></operation>)");
  const temporary_folder folder;
  const scoped_variable cache("ATIDLAS_CACHE_DIR", from_source ? "off" : folder.path().string());
  work_on(ad::context(ad::default_context().device()));  // This fills the cache.
  int number = 0;
  while (survives_failure_of(number, shared)) {
    ASSERT_FALSE(testing::Test::HasFailure()) << "call " << number;
    ++number;
  }
  EXPECT_GT(number, 40);
}

TEST(EachCallInTurn, MayFail) { fail_each_call(nullptr); }

TEST(EachCallInTurn, MayFailAsKernelsAreCompiled) {
  if (!exhaustive()) GTEST_SKIP() << "only with --full";
  fail_each_call(nullptr, /*from_source=*/true);
}

TEST(EachCallInTurn, MayFailOnAQueueThatIsOutOfOrder) {
  const ad::driver::queue own(ad::default_context().device().handle());
  const ad::driver::handle<cl_command_queue> unordered(clCreateCommandQueue(
      own.context(), own.device(), CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, nullptr));
  if (!unordered) GTEST_SKIP() << "the device has only queues that are in order";
  fail_each_call(unordered.get());
}

}  // namespace
}  // namespace test
