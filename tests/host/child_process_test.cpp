#include "platform/child_process.hpp"

#include <gmock/gmock.h>

#include <atidlas/error.hpp>

#include "platform/this_process.hpp"
#include "support/sandbox.hpp"

namespace atidlas::platform {
namespace {

using manner = child_process::manner;

TEST(ChildProcess, AnswersOnItsStandardInputAndIsWaitedFor) {
  const test::temporary_folder folder;
  const std::string last_act = folder.path() / "last act";
  {
    const child_process echo("sh", find_program("sh"),
                             {"-c", R"(cat >&0; echo done >"$0")", last_act}, manner::trusted);
    EXPECT_FALSE(echo.link().is_ready());
    echo.link().send("hello");
    EXPECT_EQ(echo.link().receive(), "hello");
  }
  EXPECT_EQ(test::read_file(last_act), "done\n");
}

TEST(ChildProcess, ThatHasEndedRaisesNoSignalInItsParent) {
  const child_process brief("true", find_program("true"), {}, manner::isolated);
  EXPECT_EQ(brief.link().receive(), std::nullopt);
  EXPECT_TRUE(brief.link().is_ready());
  EXPECT_FALSE(brief.link().write(std::array<std::byte, 1>{}));
}

TEST(ChildProcess, ThatIsIsolatedIsKilledInTheEnd) {
  const test::temporary_folder folder;
  const std::string last_act = folder.path() / "last act";
  {
    const child_process patient("sh", find_program("sh"),
                                {"-c", R"(cat >&0; echo done >"$0")", last_act}, manner::isolated);
    patient.link().send("");
    EXPECT_EQ(patient.link().receive(), "");
  }
  EXPECT_FALSE(std::filesystem::exists(last_act));
}

TEST(ChildProcess, ThatCannotStartIsNamedWithTheCause) {
  const test::temporary_folder folder;
  for (const manner how : {manner::trusted, manner::isolated}) {
    EXPECT_THAT(
        [&] { child_process("the worker", folder.path() / "none", {}, how); },
        testing::ThrowsMessage<error>(testing::HasSubstr("cannot start the worker: No such file")));
  }
}

TEST(ChildProcess, IsNoForkToTheApplication) {
  // A handler would run in the child, and end it before it could answer.
  after_fork_in_child([] { std::_Exit(1); });
  const child_process echo("sh", find_program("sh"), {"-c", "cat >&0"}, manner::isolated);
  echo.link().send("alive");
  EXPECT_EQ(echo.link().receive(), "alive");
}

}  // namespace
}  // namespace atidlas::platform
