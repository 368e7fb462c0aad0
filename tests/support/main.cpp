#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/text.hpp"
#include "support/sandbox.hpp"

namespace {

/// Whether a test failed only by the errors that a device gives for doubles that it lacks, or for a
/// caller's own parameters.
bool asked_too_much(testing::TestResult const& result) {
  const auto refusal =
      testing::ContainsRegex("cannot run this .*( as asked: |no double precision)");
  for (int at = 0; at < result.total_part_count(); ++at) {
    testing::TestPartResult const& part = result.GetTestPartResult(at);
    if (part.failed() && !testing::Value(std::string(part.message()), refusal)) return false;
  }
  return true;
}

int status_on_poor_device() {
  testing::UnitTest const& all = *testing::UnitTest::GetInstance();
  int status = all.ad_hoc_test_result().Failed() ? 1 : 0;
  for (int s = 0; s < all.total_test_suite_count(); ++s) {
    testing::TestSuite const& suite = *all.GetTestSuite(s);
    if (suite.ad_hoc_test_result().Failed()) status = 1;
    for (int t = 0; t < suite.total_test_count(); ++t) {
      testing::TestInfo const& test = *suite.GetTestInfo(t);
      if (!test.result()->Failed()) continue;
      const bool is_excused = asked_too_much(*test.result());
      fmt::print("{}.{} {}\n", suite.name(), test.name(),
                 is_excused ? "was rightly refused" : "has truly failed");
      if (!is_excused) status = 1;
    }
  }
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  // The profiles of whoever runs the tests must not decide which kernels they exercise.
  const test::temporary_folder home;
  const test::scoped_variable no_own_profiles("XDG_DATA_HOME", home.path().string());
  const test::scoped_variable no_named_profiles("ATIDLAS_PROFILES", "");
  const int status = RUN_ALL_TESTS();
  return atidlas::core::environment("ATIDLAS_TEST_POOR").empty() ? status : status_on_poor_device();
}
