#include <CL/cl.h>
#include <dlfcn.h>

#include "support/devices.hpp"

// PoCL 3.1 aborts if a command really fails, so the library is linked to this in place of the call.

namespace {
bool commands_fail = false;  // NOLINT(*-non-const-global-variables)
}

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
cl_int clGetEventInfo(cl_event event, cl_event_info what, size_t size, void* value, size_t* used) {
  if (commands_fail && what == CL_EVENT_COMMAND_EXECUTION_STATUS) {
    *static_cast<cl_int*>(value) = CL_OUT_OF_RESOURCES;
    return CL_SUCCESS;
  }
  // NOLINTNEXTLINE(*-reinterpret-cast)
  auto* const real = reinterpret_cast<decltype(&clGetEventInfo)>(dlsym(RTLD_NEXT, __func__));
  return real(event, what, size, value, used);
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

namespace test {
namespace {

TEST(FailedCommands, AreReportedByTheWaitBehindThem) {
  ad::vector<float> x({1, 2});
  x = x + 1;
  commands_fail = true;
  EXPECT_THAT([&] { x.context().finish(); }, throws<ad::device_error>("ended with status -5"));
  EXPECT_THAT([&] { return x.to_host(); }, throws<ad::device_error>("ended with status -5"));
  commands_fail = false;
  EXPECT_THAT(x.to_host(), testing::ElementsAre(2, 3));
}

}  // namespace
}  // namespace test
