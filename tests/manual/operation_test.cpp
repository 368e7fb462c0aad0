// docs/adding-an-operation.md, as one file.

#include "adding-an-operation_1.inc"
#include "adding-an-operation_2.inc"
#include "adding-an-operation_3.inc"
#include "adding-an-operation_4.inc"
#include "commands.hpp"
#include "ops/registry.hpp"
#include "runtime/profile_store.hpp"
#include "support/devices.hpp"
#include "tuner/tuning_task.hpp"

namespace test {
namespace {

class NewOperation : public testing::Test {
 protected:
  // In place of its line in operations.def.
  static void SetUpTestSuite() { ad::ops::add_operation(ad::ops::describe_running_sum()); }
};

TEST_F(NewOperation, FusesWithTheWorkAfterIt) {
#include "adding-an-operation_5.inc"
  EXPECT_THAT(Y.to_host(), testing::ElementsAre(11, 41, 91, 21, 61, 121));
  EXPECT_EQ(launches_in([&] { Y = 10 * ad::running_sum(X) + 1; }), 1);
}

TEST_F(NewOperation, RefusesOperandsThatItsShapeRuleDoesNotAccept) {
  const ad::vector<float> x(3);
  EXPECT_THROW(ad::detail::operation_call("running_sum")(x, x), ad::shape_error);
  EXPECT_THAT([] { ad::detail::operation_call{"runing_sum"}; },
              testing::ThrowsMessage<ad::profile_error>(testing::HasSubstr("runing_sum")));
}

TEST_F(NewOperation, PassesTheSelfTest) {
  testing::internal::CaptureStdout();
  EXPECT_NO_THROW(ad::command::selftest({"running_sum"}));
  EXPECT_THAT(testing::internal::GetCapturedStdout(),
              testing::ContainsRegex("c64 running_sum +ok"));
}

TEST_F(NewOperation, HasWorkloadsAndChecksForTheTuner) {
  const ad::device target = ad::default_context().device();
  const auto tasks = ad::tuner::tasks_of({{"running_sum"}, {ad::element_type::f32}}, target);
  ASSERT_EQ(tasks.size(), 1);
  ad::tuner::job_writer writer(target, ad::runtime::entries_in_force(target));
  for (auto const& w : {tasks[0].workloads.at(1), tasks[0].checks.at(7)}) {
    EXPECT_TRUE(writer.write(*w));
    EXPECT_THAT(writer.uses(), testing::ElementsAre(testing::Field(
                                   &ad::tuner::job_writer::use::operation, "running_sum")));
  }
}

}  // namespace
}  // namespace test
