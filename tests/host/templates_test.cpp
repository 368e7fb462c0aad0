#include "codegen/program.hpp"
#include "codegen/render.hpp"
#include "support/devices.hpp"

namespace atidlas {
namespace {

template <class T>
class Templates : public testing::Test {};
using built_in = testing::Types<matrix_axpy, gemm, gemm_cpu, gemm_fallback, reduction,
                                reduction_cpu, gemv, gemv_cpu, row_groups>;
TYPED_TEST_SUITE(Templates, built_in, );

TYPED_TEST(Templates, DefaultParametersMakeSense) {
  static_assert(kernel_template<TypeParam>);
  EXPECT_EQ(TypeParam::why_invalid({}), std::nullopt);
}

TYPED_TEST(Templates, SearchSpaceHasAnAxisForEachParameter) {
  std::vector<std::string_view> axes;
  std::vector<std::string_view> members;
  for (tuning_axis const& axis : TypeParam::search_space()) axes.push_back(axis.parameter);
  for (auto const& member : detail::describe_parameters<typename TypeParam::parameters>()) {
    members.push_back(member.name);
  }
  EXPECT_EQ(axes, members);
}

TEST(ResultShape, FollowsTheOperands) {
  const std::vector<shape> product{{2, 3}, {3, 5}};
  const std::vector<shape> alike{{2, 3}, {2, 3}};
  EXPECT_EQ(gemm::result_shape(product), (shape{2, 5}));
  EXPECT_EQ(matrix_axpy::result_shape(alike), (shape{2, 3}));
  EXPECT_EQ(gemv::result_shape(alike), (shape{2, 1}));
  EXPECT_EQ(reduction::result_shape(alike), (shape{1, 1}));
  EXPECT_THROW(gemm::result_shape(alike), shape_error);
  EXPECT_THROW(matrix_axpy::result_shape(product), shape_error);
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
