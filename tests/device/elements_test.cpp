#include <array>
#include <cmath>
#include <sstream>
#include <string>
#include <type_traits>
#include <vector>

#include "support/devices.hpp"
#include "support/host_matrix.hpp"

// Single elements, expressions that are read as arrays are, and copies in either layout.

namespace test {
namespace {

using testing::ElementsAre;
using matrix = ad::matrix<float>;
using vector = ad::vector<float>;

std::string printed(auto const& e) { return (std::ostringstream() << e).str(); }

TEST(EachLine, IsStoredOnlyAfterAFunctionThatMayChangeIt) {
  matrix a{{1, 2}, {3, 4}};
  a.each_col([](auto& column) { column *= 2; });
  a.each_col([&](vector const& column) { a.row(0) += column(1); });
  EXPECT_TRUE(holds(a, {{16, 18}, {6, 8}}));
}

TEST(Elements, AreWrittenInEitherLayoutAndThroughViews) {
  for (const ad::layout order : {ad::layout::column_major, ad::layout::row_major}) {
    matrix a(2, 3, order);
    a(0, 1) = 1;
    a(1, 2) = a(0, 1);
    a(1, 2) += 2;
    trans(a)(0, 1) = 4;
    a.row(0)(2) = 5;
    a(3) = 6;
    EXPECT_TRUE(holds(a, {{0, 1, 5}, {4, 6, 3}}));
    EXPECT_EQ(a(1, 2).get(), 3);
    EXPECT_THAT(a(1, ad::all).to_host(), ElementsAre(4, 6, 3));
    EXPECT_THAT(a(ad::range(1, 2), 1).to_host(), ElementsAre(6));
    a.elem(ad::vector<int>{1, 4}) = vector{8, 9};
    EXPECT_TRUE(holds(a, {{0, 1, 9}, {8, 6, 3}}));
  }
  ad::tensor<float, 3> t({2, 1, 2});
  t(1, 0, 0) = 7;
  EXPECT_THAT(t.to_host(), ElementsAre(0, 0, 7, 0));
}

TEST(Elements, AreDeviceScalarsThatAreReadBeforeAnyWrite) {
  vector x = ad::constant<float>(5000, 4);
  x(0) = 2;
  EXPECT_GT(launches_in([&] { x /= x(0); }), 0);
  EXPECT_EQ(x.at(0), 1);
  EXPECT_EQ(x.at(4999), 2);
  ad::fuse(ad::assign(x(1), x(0) + 2), ad::assign(x(2), x(1) + 2));
  EXPECT_EQ(x.at(2), 5);
}

TEST(Elements, AndScalarsConvertToNumbers) {
  const vector x{3, 4};
  const ad::vector<int> k{1, 7};
  const float length = norm(x);
  EXPECT_EQ(length, 5);
  EXPECT_EQ(std::sqrt(x(k(0))), 2);
  EXPECT_EQ(k(1) % 4, 3);
  EXPECT_EQ(vector(k(1)).size(), 7);
  EXPECT_EQ(static_cast<float>(ad::scalar<float>(2)), 2);
  int64_t i = 0;
  while (i < x.size() && x(i) > 0) ++i;
  EXPECT_EQ(i, 2);
  static_assert(!std::is_convertible_v<vector, bool> &&
                !std::is_convertible_v<decltype(x + 1), float>);
}

TEST(Elements, OutOfRangeAreRefused) {
  matrix a(2, 3);
  EXPECT_THAT([&] { a(2, 0) = 1; }, throws<ad::shape_error>("no row 2 in a 2x3"));
  EXPECT_THAT([&] { a(0, -1) = 1; }, throws<ad::shape_error>("no column -1"));
  EXPECT_THAT([&] { a(6) = 1; }, throws<ad::shape_error>("no element 6"));
  EXPECT_THAT([&] { matrix()(0); }, throws<ad::shape_error>("no element 0"));
  EXPECT_THAT([&] { (a + 1).col(3); }, throws<ad::shape_error>("no column 3 in a 2x3"));
  EXPECT_THAT([&] { a.swap_rows(0, 2); }, throws<ad::shape_error>("no row 2"));
  EXPECT_THAT([&] { each_col(a.col(0)).cols(); }, throws<ad::shape_error>("broadcast"));
  a.elem(ad::vector<int>{6}) = vector{1};
  EXPECT_THAT([&] { a.to_host(); }, throws<ad::shape_error>("6"));
}

TEST(Expressions, ReadAsArraysDo) {
  const matrix a{{1, 2, 3}, {4, 5, 6}};
  const auto e = a + a;
  EXPECT_EQ(e.rows(), 2);
  EXPECT_EQ(e.cols(), 3);
  EXPECT_EQ(e.size(), 6);
  EXPECT_TRUE(holds(e, {{2, 4, 6}, {8, 10, 12}}));
  EXPECT_EQ(printed(e), printed(matrix(e)));
  EXPECT_THAT(e.diag(1).to_host(), ElementsAre(4, 12));
  EXPECT_TRUE(holds(e(ad::all, ad::range(2, -1, -2)), {{6, 2}, {12, 8}}));
  // Each of these differs from the last only in where it starts.
  for (int j = 0; j < 3; ++j) {
    EXPECT_THAT(e.col(j).to_host(), ElementsAre(2 * j + 2, 2 * j + 8));
    EXPECT_EQ(e.at(1, j), 2 * j + 8);
  }
}

TEST(Expressions, OfBatchesAndTensorsDoToo) {
  const std::vector<float> data{1, 2, 3, 4, 5, 6};
  const ad::batch<float> p(3, 1, 2, data);
  EXPECT_EQ((-p).count(), 3);
  EXPECT_TRUE(holds((-p)[2], {{-5, -6}}));
  const ad::tensor<float, 2> t({2, 3}, data);
  EXPECT_EQ((-t).extent(1), 3);
  EXPECT_THAT((-t).to_host(), ElementsAre(-1, -2, -3, -4, -5, -6));
  EXPECT_EQ((-t).at(1, 0), -4);
  EXPECT_THAT(vectorise(-t).to_host(), ElementsAre(-1, -4, -2, -5, -3, -6));
}

TEST(Expressions, PartsFuseAndAreToldApart) {
  matrix a{{1, 2}, {3, 4}};
  vector x(2);
  EXPECT_EQ(launches_in([&] { x = (a + 1).col(0) % (a + 1).row(1); }), 1);
  EXPECT_THAT(x.to_host(), ElementsAre(8, 20));
  EXPECT_EQ((sum((a + 1).col(0)) * sum((a + 1).col(1))).get(), 48);
  a.col(0) = (a * a).row(1);
  EXPECT_TRUE(holds(a, {{15, 2}, {22, 4}}));
}

TEST(Copies, TakeAndGiveEitherLayout) {
  const std::vector<float> by_rows{1, 2, 3, 4, 5, 6};
  for (const ad::layout own : {ad::layout::column_major, ad::layout::row_major}) {
    matrix a(2, 3, own);
    a.copy_from(by_rows, ad::layout::row_major);
    EXPECT_TRUE(holds(a, {{1, 2, 3}, {4, 5, 6}}));
    EXPECT_EQ(a.to_host(ad::layout::row_major), by_rows);
    EXPECT_THAT(a.to_host(ad::layout::column_major), ElementsAre(1, 4, 2, 5, 3, 6));
    a.tail_cols(2).copy_from(std::vector<float>{7, 8, 9, 0}, ad::layout::column_major);
    EXPECT_TRUE(holds(a, {{1, 7, 9}, {4, 8, 0}}));
    EXPECT_THAT(upper(a.head_cols(2)).to_host(ad::layout::row_major), ElementsAre(1, 7, 0, 8));
    EXPECT_THAT([&] { a.copy_from(std::vector<float>(5), ad::layout::row_major); },
                throws<ad::shape_error>("host data has 5"));
  }
  ad::batch<float> p(2, 2, 2);
  p.copy_from(std::vector<float>{1, 2, 3, 4, 5, 6, 7, 8}, ad::layout::row_major);
  EXPECT_TRUE(holds(p[1], {{5, 6}, {7, 8}}));
}

TEST(Sizes, FollowAnArrayThroughCopiesMovesAndSwaps) {
  matrix a(2, 3);
  matrix copy = a;
  a = matrix(4, 5);
  EXPECT_EQ(copy.n_elem, 6);
  swap(a, copy);
  EXPECT_THAT((std::array{a.n_rows, a.n_cols, copy.n_elem}), ElementsAre(2, 3, 20));

  std::vector<ad::row_vector<float>> rows(2, ad::row_vector<float>(3));
  rows.emplace_back(7);
  rows.erase(rows.begin());
  rows[0].set_size(4);
  EXPECT_THAT((std::array{rows[0].n_cols, rows[1].n_cols, rows[1].n_rows}), ElementsAre(4, 7, 1));
}

TEST(Rows, AreStillVectors) {
  matrix a{{1, 2}, {3, 4}};
  const ad::vector_view<float> first = a.row(0);
  auto second = a.row(1);
  EXPECT_THAT((a * first).to_host(), ElementsAre(5, 11));
  second = a.row(0);
  EXPECT_TRUE(holds(a, {{1, 2}, {1, 2}}));
  EXPECT_THAT([&] { second* vector(3); }, throws<ad::shape_error>("1x2 by 3x1"));
  EXPECT_THAT([&] { sum(a, 1) * a; }, throws<ad::shape_error>("cannot multiply 2x1 by 2x2"));
  EXPECT_THAT([&] { a.each_row() -= sum(a, 1); }, throws<ad::shape_error>("not one row"));
}

}  // namespace
}  // namespace test
