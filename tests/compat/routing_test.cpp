#include <cblas-netlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <latch>
#include <thread>

#include "core/text.hpp"
#include "driver/call.hpp"
#include "support/devices.hpp"
#include "support/sandbox.hpp"

// Which calls libblas.so.3 hands to the host BLAS. It counts FORTRAN_BLAS as an optimized one.

namespace test {
namespace {

using ad::driver::seam;
using testing::HasSubstr;

/// gtest does not print the failures of a death test's process.
int status_of_this_test() {
  testing::TestResult const& result =
      *testing::UnitTest::GetInstance()->current_test_info()->result();
  for (int i = 0; i < result.total_part_count(); ++i) std::cerr << result.GetTestPartResult(i);
  return result.Failed() ? 1 : 0;
}

/// The host BLAS is chosen as a process starts, and so each case has a process of its own.
void with_host(std::string const& host, std::function<void()> const& body,
               testing::Matcher<std::string const&> const& printed = testing::IsEmpty(),
               std::function<bool(int)> const& ends = testing::ExitedWithCode(0)) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const scoped_variable named("ATIDLAS_HOST_BLAS", host);
  const auto run = [&] {
    std::filesystem::remove(ad::core::environment("XDG_DATA_HOME"));  // main does not return.
    body();
    std::exit(status_of_this_test());  // NOLINT(concurrency-mt-unsafe)
  };
  EXPECT_EXIT(run(), ends, printed);
}

/// Whether `C = 2*A*B + 3*C` comes out right. It would not if any of it were done twice.
template <class T = float>
bool multiplies(int m, int n, int k) {
  const std::vector<T> ones(static_cast<std::size_t>(std::max(m, n)) * k, 1);
  std::vector<T> c(static_cast<std::size_t>(m) * n, 1);
  const auto gemm = std::get<std::is_same_v<T, double>>(std::pair(&cblas_sgemm, &cblas_dgemm));
  gemm(CblasColMajor, CblasNoTrans, CblasNoTrans, m, n, k, 2, ones.data(), m, ones.data(), k, 3,
       c.data(), m);
  return c == std::vector<T>(c.size(), static_cast<T>(2 * k + 3));
}

/// The least that is worth a device beside the reference BLAS.
template <class T = float>
bool multiplies_large() {
  return multiplies<T>(256, 256, 1024);
}

std::int64_t launches() { return ad::default_context().statistics().launches; }

void expect_no_opencl_in(std::function<void()> const& work) {
  const seam watching({.call = [](std::string_view name) {
    ADD_FAILURE() << name;
    return CL_SUCCESS;
  }});
  work();
}

/// The status of a child that exits with 0 if `work` gives true.
int in_child(std::function<bool()> const& work) {
  const pid_t child = fork();
  if (child == 0) _exit(work() ? 0 : 1);
  int status = -1;
  waitpid(child, &status, 0);
  return status;
}

TEST(RoutingDeathTest, WhatCannotGainNeverStartsOpenCL) {
  with_host(REFERENCE_BLAS, [] {
    expect_no_opencl_in([] {
      EXPECT_TRUE(multiplies(8, 8, 8));
      EXPECT_TRUE(multiplies(256, 256, 1023));
      EXPECT_TRUE(multiplies(15, 2200, 2200));
      constexpr int n = 1024;
      std::vector<float> a(std::size_t{n} * n, 1);
      std::vector<float> y(n);
      EXPECT_EQ(cblas_sasum(n * n, a.data(), 1), n * n);
      cblas_sgemv(CblasRowMajor, CblasTrans, n, n, 1, a.data(), n, a.data(), 1, 0, y.data(), 1);
      EXPECT_EQ(y[0], n);
      cblas_ssyrk(CblasColMajor, CblasLower, CblasNoTrans, n, n, 0, nullptr, n, 2, a.data(), n);
      EXPECT_EQ(a[0], 2);
    });
  });
  with_host(FORTRAN_BLAS, [] { expect_no_opencl_in([] { EXPECT_TRUE(multiplies_large()); }); });
}

TEST(RoutingDeathTest, BesideAnOptimizedBlasOnlyAGpuGains) {
  for (const ad::device_kind kind : {ad::device_kind::cpu, ad::device_kind::gpu}) {
    with_host(FORTRAN_BLAS, [=] {
      const seam as_kind({.describe = [=](ad::detail::device_info& info) { info.kind = kind; }});
      EXPECT_TRUE(multiplies(1024, 1024, 512));
      EXPECT_EQ(launches() > 0, kind == ad::device_kind::gpu);
    });
  }
}

TEST(RoutingDeathTest, TheHostMakesACallWhereADriverWouldAbortOrHang) {
  with_host(REFERENCE_BLAS, [] {
    const rlimit limit{rlim_t{1} << 40U, RLIM_INFINITY};
    ASSERT_EQ(setrlimit(RLIMIT_AS, &limit), 0);
    expect_no_opencl_in([] { EXPECT_TRUE(multiplies_large()); });
  });
  with_host(REFERENCE_BLAS, [] {
    const seam as_cpu(
        {.describe = [](ad::detail::device_info& info) { info.kind = ad::device_kind::cpu; }});
    {
      const scoped_variable without_linker("PATH", "");
      EXPECT_TRUE(multiplies_large());
    }
    std::signal(SIGCHLD, SIG_IGN);
    EXPECT_TRUE(multiplies_large());
    EXPECT_EQ(launches(), 0);
  });
}

TEST(RoutingDeathTest, TheHostMakesACallAtWhateverPointTheDeviceFails) {
  with_host(REFERENCE_BLAS, [] {
    const auto fails_after = [](int calls, cl_int status) {
      const seam failing({.call = [&](std::string_view name) {
        return name.starts_with("clRelease") || name == "clFinish" || calls-- > 0 ? 0 : status;
      }});
      EXPECT_TRUE(multiplies_large());
      return calls < 0;
    };
    EXPECT_TRUE(multiplies_large());
    ASSERT_GT(launches(), 0);
    // The last of these fails after the kernel has run and its result has been read.
    int points = 0;
    while (fails_after(points, points % 2 == 0 ? CL_OUT_OF_RESOURCES : CL_OUT_OF_HOST_MEMORY))
      ++points;
    EXPECT_GT(points, 5);
    EXPECT_GT(launches_in([] { EXPECT_TRUE(multiplies_large()); }), 0) << "it is tried again";
  });
}

TEST(RoutingDeathTest, TheHostMakesWhatTheDeviceHasNoMeansFor) {
  const auto with = [](seam::hooks const& hooks, bool (*multiply)(), char const* reason) {
    with_host(
        REFERENCE_BLAS,
        [&] {
          const scoped_variable log("ATIDLAS_LOG", "launches");
          const scoped_variable no_binaries("ATIDLAS_CACHE_DIR", "off");
          const seam poor(hooks);
          EXPECT_TRUE(multiply());
          EXPECT_EQ(launches(), 0);
        },
        testing::AllOf(HasSubstr("gemm gives way to the host BLAS"), HasSubstr(reason)));
  };
  using info = ad::detail::device_info;
  with({.describe = [](info& d) { d.limits.has_double = false; }}, multiplies_large<double>,
       "double");
  with({.describe = [](info& d) { d.limits.largest_buffer = 4096; }}, multiplies_large<float>,
       "cannot allocate");
  with({.call =
            [](std::string_view name) {
              return name == "clBuildProgram" ? CL_BUILD_PROGRAM_FAILURE : CL_SUCCESS;
            }},
       multiplies_large<float>, "");
}

TEST(RoutingDeathTest, HavingNoDeviceIsNormalButAWrongSettingIsNamedOnce) {
  with_host(REFERENCE_BLAS, [] {
    const scoped_variable any("ATIDLAS_DEVICE", "");
    const seam no_driver({.call = [](std::string_view) { return CL_INVALID_PLATFORM; }});
    EXPECT_TRUE(multiplies_large());
  });
  with_host(
      REFERENCE_BLAS,
      [] {
        const scoped_variable wrong("ATIDLAS_DEVICE", "none of these");
        EXPECT_TRUE(multiplies_large());
        expect_no_opencl_in([] { EXPECT_TRUE(multiplies_large()); });
      },
      HasSubstr("BLAS runs on the host alone: ATIDLAS_DEVICE is \"none of these\""));
}

// The other thread is held in the middle of a launch, with the engine's lock.
TEST(RoutingDeathTest, AChildUsesTheHostEvenIfAnotherThreadWasInACall) {
  with_host(REFERENCE_BLAS, [] {
    std::latch is_inside(1);
    std::latch may_go_on(1);
    std::atomic<bool> is_first = true;
    const seam holding({.call = [&](std::string_view name) {
      if (name == "clEnqueueNDRangeKernel" && is_first.exchange(false)) {
        is_inside.count_down();
        may_go_on.wait();
      }
      return CL_SUCCESS;
    }});
    const std::jthread other([] { EXPECT_TRUE(multiplies_large()); });
    is_inside.wait();
    EXPECT_EQ(in_child([] { return multiplies(8, 8, 8) && multiplies_large(); }), 0);
    may_go_on.count_down();
  });
}

TEST(RoutingDeathTest, AChildLeavesAloneADriverThatTheProgramStarted) {
  with_host(REFERENCE_BLAS, [] {
    ad::default_context();
    const seam fatal({.call = [](std::string_view) -> cl_int { _exit(2); }});
    EXPECT_EQ(in_child(multiplies_large<float>), 0);
  });
}

TEST(RoutingDeathTest, WhatTheHostLacksRunsOnTheDevice) {
  with_host(DGEMM_ALONE, [] {
    expect_no_opencl_in([] { EXPECT_TRUE(multiplies<double>(8, 8, 8)); });
    EXPECT_TRUE(multiplies_large());
    EXPECT_GT(launches(), 0);
  });
}

TEST(RoutingDeathTest, ALibraryThatWillNotDoIsNamedAndTheSystemsIsUsed) {
  for (auto const& [library, reason] : {std::pair{"/no/such/%s.so", "No such file"},
                                        {"libm.so.6", "no routine of BLAS"},
                                        {"libOpenCL.so.1", "runs on OpenCL"},
                                        {WIDE_BLAS, "64 bits"}}) {
    with_host(
        library, [] { expect_no_opencl_in([] { EXPECT_TRUE(multiplies(8, 8, 8)); }); },
        testing::AllOf(HasSubstr(library), HasSubstr(reason)));
  }
}

TEST(RoutingDeathTest, WithNeitherAHostNorADeviceItGivesBothReasonsAndNoAnswer) {
  const auto on_no_device = [] {
    const scoped_variable wrong("ATIDLAS_DEVICE", "none of these");
    multiplies(8, 8, 8);
  };
  const testing::KilledBySignal aborts(SIGABRT);
  with_host("off", on_no_device,
            testing::ContainsRegex("cblas_sgemm failed: .*none of these.*HOST_BLAS is off"),
            aborts);
  with_host(DGEMM_ALONE, on_no_device, HasSubstr("the host BLAS lacks it"), aborts);
  with_host(
      "off",
      [&] {
        EXPECT_TRUE(multiplies_large());
        EXPECT_TRUE(aborts(in_child(multiplies_large<float>)));
      },
      HasSubstr("was forked"));
}

}  // namespace
}  // namespace test
