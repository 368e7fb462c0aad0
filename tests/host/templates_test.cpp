#include "codegen/program.hpp"
#include "codegen/render.hpp"
#include "ops/registry.hpp"
#include "support/devices.hpp"

namespace atidlas {
namespace {

TEST(Templates, DefaultParametersAndFallbacksMakeSense) {
  for (auto const* const operation : ops::all_operations()) {
    SCOPED_TRACE(operation->name);
    for (auto const& family : operation->templates)
      EXPECT_EQ(ops::why_invalid({&family, family.defaults}), std::nullopt);
    if (operation->fallback) {
      EXPECT_EQ(why_invalid(fallback_of(*operation)), std::nullopt);
    }
  }
}

// A generator may divide by such a parameter.
TEST(Templates, RefuseZeroForAParameterWhoseDefaultIsPositive) {
  for (auto const* const family : ops::all_templates()) {
    for (std::size_t i = 0; i < family->parameters.size(); ++i) {
      if (family->defaults.at(i) == 0) continue;
      ops::kernel_config config{family, family->defaults};
      config.values.at(i) = 0;
      EXPECT_THAT(why_invalid(config).value_or(""),
                  testing::StartsWith(std::string(family->parameters[i].name) + " is 0"));
    }
  }
}

TEST(Templates, SearchSpaceHasAnAxisForEachParameterThatIsSafeToVary) {
  for (auto const* const family : ops::all_templates()) {
    std::vector<std::string_view> axes;
    std::vector<std::string_view> members;
    for (tuning_axis const& axis : family->search_space()) axes.push_back(axis.parameter);
    members.reserve(family->parameters.size());
    for (auto const& member : family->parameters) members.push_back(member.name);
    std::erase(members, "by_ticket");
    std::erase(members, "resident");
    // Here it follows from the queries.
    if (family->name.starts_with("gemm_gemm")) std::erase(members, "block_depth");
    EXPECT_EQ(axes, members) << family->name;
  }
}

TEST(LaunchList, KeepsAnyNumberInOrderUpToTheFirstWithoutAName) {
  launch_list list;
  for (std::int64_t count = 1; count <= 20; ++count) {
    list.push_back({"step", {count, 1, 1}});
    ASSERT_EQ(std::ssize(list), count);
    for (std::int64_t place = 0; launch const& one : list) EXPECT_EQ(one.groups[0], ++place);
  }
  list[9] = {};
  EXPECT_EQ(list.size(), 9);
}

TEST(CompilerLog, ThatIgnoresLineDirectivesIsPutInTheUsersTerms) {
  const std::string source = "first\n#line 1 \"swish\"\none\ntwo\n#line 6 \"generated\"\nlast\n";
  EXPECT_EQ(
      codegen::in_users_terms("<kernel>:4:7: error\n<kernel>:1:2: note\n<kernel>:6:1:", source),
      "swish:2:7: error\n<kernel>:1:2: note\ngenerated:6:1:");
}

TEST(Render, ReplacesWholeNamesAndLeavesInsertedTextAlone) {
  EXPECT_EQ(codegen::render("$a $a_b$a", {{"a", "$a_b"}, {"a_b", 7}}), "$a_b 7$a_b");
  EXPECT_THROW(codegen::render("$b", {{"a", 1}}), std::logic_error);
}

}  // namespace
}  // namespace atidlas
