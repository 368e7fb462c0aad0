#include <iomanip>
#include <sstream>

#include "support/devices.hpp"
#include "support/host_matrix.hpp"
#include "support/sandbox.hpp"

namespace test {
namespace {

using ad::range;
using testing::ElementsAre;
using matrix = ad::matrix<float>;
using vector = ad::vector<float>;

matrix counting() { return {{1, 2, 3}, {4, 5, 6}}; }

template <class Array>
std::string printed(Array const& a, int precision = 6) {
  std::ostringstream out;
  out << std::setprecision(precision) << a;
  return out.str();
}

TEST(Arrays, StartAsZerosOrFromHostDataInEitherLayout) {
  const std::vector<float> data{1, 2, 3, 4, 5, 6};
  EXPECT_THAT(matrix(2, 1).to_host(), ElementsAre(0, 0));
  EXPECT_THAT(vector(3).to_host(), ElementsAre(0, 0, 0));
  EXPECT_THAT(vector{3}.to_host(), ElementsAre(3));
  EXPECT_THAT(counting().to_host(), ElementsAre(1, 4, 2, 5, 3, 6));
  EXPECT_EQ(matrix(2, 3, data).at(0, 1), 3);
  EXPECT_EQ(matrix(2, 3, data, ad::layout::row_major).at(0, 1), 2);
  EXPECT_EQ(matrix(2, 3, data, ad::layout::row_major).to_host(), data);
}

TEST(Arrays, AreValues) {
  matrix a = counting();
  matrix copy = a;
  copy.copy_from(std::vector<float>(6, 0));
  EXPECT_EQ(a.at(1, 2), 6);

  cl_mem storage = a.buffer();
  matrix moved = std::move(a);
  EXPECT_EQ(moved.buffer(), storage);
  EXPECT_EQ(a.size(), 0);  // NOLINT(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
  swap(moved, copy);
  EXPECT_EQ(copy.buffer(), storage);
  EXPECT_EQ(std::vector<matrix>(2, matrix()).back().size(), 0);
}

TEST(Arrays, KeepTheirStorageUntilTheShapeChanges) {
  matrix a(2, 3, ad::layout::row_major);
  const ad::matrix_view<const float> old = a;
  const matrix values = counting();
  a = values;
  EXPECT_EQ(a.buffer(), old.buffer());
  EXPECT_THAT(a.to_host(), ElementsAre(1, 2, 3, 4, 5, 6));

  a = trans(a);
  EXPECT_NE(a.buffer(), old.buffer());
  EXPECT_THAT(a.to_host(), ElementsAre(1, 4, 2, 5, 3, 6));
  EXPECT_EQ(matrix(a).layout(), ad::layout::row_major);
  EXPECT_TRUE(holds(old, {{1, 2, 3}, {4, 5, 6}}));
}

TEST(Arrays, TakeTheLayoutOfAMatrixThatTheyCopyIntoNewStorage) {
  const matrix by_rows(2, 2, std::vector<float>{1, 2, 3, 4}, ad::layout::row_major);
  matrix empty;
  matrix same_shape(2, 2);
  empty = by_rows;
  same_shape = by_rows;
  EXPECT_THAT(empty.to_host(), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(same_shape.to_host(), ElementsAre(1, 3, 2, 4));
}

TEST(Arrays, KeepTheirStorageLayoutAndContextWhenAssignedBraces) {
  const ad::context other(ad::default_context().device());
  matrix a(2, 2, ad::layout::row_major, other);
  vector x(2, other);
  const ad::matrix_view<float> of_a = a;
  const ad::vector_view<float> of_x = x;
  a = {{1, 2}, {3, 4}};
  x = {5, 6};
  EXPECT_THAT(of_a.to_host(), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(of_x.to_host(), ElementsAre(5, 6));
}

TEST(Arrays, ConvertImplicitlyOnlyFromTheirOwnRank) {
  using column = decltype(matrix() * vector());
  static_assert(!std::is_convertible_v<column, matrix>);
  static_assert(!std::is_convertible_v<ad::matrix_view<float>, vector>);
  static_assert(!std::is_swappable_v<ad::matrix_view<float>>);
  const vector sums = counting() * vector{1, 1, 1};
  EXPECT_THAT(sums.to_host(), ElementsAre(6, 15));
}

TEST(Arrays, MayBeEmpty) {
  matrix c{{NAN, NAN}, {NAN, NAN}};
  c = matrix(2, 0) * matrix(0, 2);
  EXPECT_THAT(c.to_host(), testing::Each(0));
  EXPECT_EQ(launches_in([&] { c = exp(matrix(0, 2)) * c; }), 0);
  EXPECT_EQ(c.rows(), 0);
  EXPECT_EQ(c.cols(), 2);
  EXPECT_TRUE(c.to_host().empty());
}

TEST(Arrays, MayHaveMoreElementsThan32BitsCount) {
  constexpr int64_t size = (int64_t{1} << 31) + 8;
  if (!exhaustive() || ad::default_context().device().limits().largest_buffer < 4 * size) {
    GTEST_SKIP() << "only with --full, on a device with buffers of over 8 GiB";
  }
  vector x(size);
  x += ad::row_index(size) - (size - 3);
  EXPECT_THAT(x(range(size - 4, size)).to_host(), ElementsAre(-1, 0, 1, 2));
  ad::run(ad::assign(x, x + 1), ad::matrix_axpy::parameters{.group_rows = 64});
  EXPECT_THAT(x(range(size - 4, size)).to_host(), ElementsAre(0, 1, 2, 3));
}

TEST(Arrays, MayBeMultipliedAndSolvedWithFarIntoABuffer) {
  constexpr int64_t far = (int64_t{1} << 31) + 8;
  if (!exhaustive() || ad::default_context().device().limits().largest_buffer < 4 * (far + 4)) {
    GTEST_SKIP() << "only with --full, on a device with buffers of over 8 GiB";
  }
  ad::context const& where = gpu_like_context();
  const vector all(far + 4, where);
  auto t = ad::wrap<float>(where, all.buffer(), 0, 2, 2, 1, far);
  auto x = ad::wrap<float>(where, all.buffer(), 2, 2, 2, 1, far);
  t = matrix({{2, 0}, {1, 4}}, where);
  x = t * trans(t);
  EXPECT_TRUE(holds(x, {{4, 2}, {2, 17}}));
  x = solve(lower(t), x);
  EXPECT_TRUE(holds(x, {{2, 1}, {0, 4}}));
}

TEST(Views, PickBlocksRowsColumnsAndDiagonals) {
  const matrix a = counting();
  EXPECT_TRUE(holds(a(ad::all, range(0, 3, 2)), {{1, 3}, {4, 6}}));
  EXPECT_TRUE(holds(a(range(1, -1, -1), range(1, 3)), {{5, 6}, {2, 3}}));
  EXPECT_TRUE(holds(trans(a), {{1, 4}, {2, 5}, {3, 6}}));
  EXPECT_THAT(a.row(1).to_host(), ElementsAre(4, 5, 6));
  EXPECT_THAT(a.col(2).to_host(), ElementsAre(3, 6));
  EXPECT_THAT(a.diag(1).to_host(), ElementsAre(2, 6));
  EXPECT_THAT(a.diag(-1).to_host(), ElementsAre(4));
  EXPECT_THAT(a.row(0)(range(1, 3)).to_host(), ElementsAre(2, 3));
  EXPECT_EQ(a(range(2, 2), ad::all).size(), 0);
}

TEST(Views, WriteThroughAndOutliveTheirMatrix) {
  const ad::matrix_view<float> a = counting();
  a.row(0) = a.row(1);
  a.diag().copy_from(std::vector<float>{8, 9});
  EXPECT_TRUE(holds(a, {{8, 5, 6}, {4, 9, 6}}));
  static_assert(!ad::detail::writable<decltype(std::declval<matrix const&>().row(0))>);
  static_assert(!std::is_convertible_v<matrix const&, ad::matrix_view<float>>);
}

TEST(Shapes, ThatDoNotFitAreQuotedAtTheOperator) {
  const matrix a(128, 64);
  matrix b(32, 64);
  EXPECT_THAT([&] { return a * b; }, throws<ad::shape_error>("128x64", "32x64", "A * trans(B)"));
  EXPECT_THAT([&] { return a + b; }, throws<ad::shape_error>("128x64", "32x64"));
  EXPECT_THAT([&] { return a + each_col(vector(64)); },
              throws<ad::shape_error>("128x64", "64x*", "each_row"));
  EXPECT_THAT([&] { b(ad::all, ad::all) = a; }, throws<ad::shape_error>("128x64", "32x64"));
  EXPECT_THAT([&] { return ad::assign(b, a); }, throws<ad::shape_error>("128x64", "32x64"));
  EXPECT_THAT([&] { return matrix(each_col(vector(3))); }, throws<ad::shape_error>("3x*"));
  EXPECT_THAT([&] { return each_col(vector(3)) * a; }, throws<ad::shape_error>("3x*", "128x64"));
}

TEST(Shapes, AndIndicesThatMakeNoSenseAreRefused) {
  const matrix a = counting();
  EXPECT_THAT([] { return matrix(-1, 2); }, throws<ad::shape_error>("-1x2"));
  EXPECT_THAT([] { return matrix({{1, 2}, {3}}); }, throws<ad::shape_error>("row 1"));
  EXPECT_THAT([] { return matrix(2, 2, std::vector<float>(3)); },
              throws<ad::shape_error>("2x2", "has 3"));
  EXPECT_THAT([&] { return a.at(2, 0); }, throws<ad::shape_error>("row 2", "2x3"));
  EXPECT_THAT([&] { return a.col(-1); }, throws<ad::shape_error>("column -1"));
  EXPECT_THAT([&] { return a.diag(4); }, throws<ad::shape_error>("diagonal 4"));
  EXPECT_THAT([&] { return a(ad::all, range(1, 4)); },
              throws<ad::shape_error>("range(1, 4, 1)", "2x3"));
  EXPECT_THAT([&] { return a(range(0, 1, 0), ad::all); }, throws<ad::shape_error>("step is 0"));
  EXPECT_THROW(matrix(int64_t{1} << 40, int64_t{1} << 40), ad::out_of_memory);
}

TEST(Printing, AlignsColumnsFollowsTheStreamAndAbridges) {
  EXPECT_EQ(printed(matrix{{1, -20}, {3.5, 4}}), "[[  1, -20],\n [3.5,   4]]");
  EXPECT_EQ(printed(ad::vector<double>{1.0 / 3, 2}, 2), "[0.33, 2]");
  EXPECT_EQ(printed(vector(2000)), "[0, 0, 0, ..., 0, 0, 0]");
  EXPECT_EQ(printed(matrix()), "[]");
}

}  // namespace
}  // namespace test
