#include <cmath>

#include "support/guarded.hpp"
#include "support/host_reductions.hpp"

namespace test {
namespace {

using testing::Each;
using testing::ElementsAre;
using matrix = ad::matrix<float>;
using vector = ad::vector<float>;
using indices = ad::vector<int64_t>;

host_matrix rows_of(host_matrix const& a, host_matrix const& picked) {
  return {picked.rows(), a.cols(),
          [&](int64_t i, int64_t j) { return a(static_cast<int64_t>(picked(i)), j); }};
}

TEST(Take, PicksRowsAndColumnsInBothLayouts) {
  const host_matrix values = small_integers(68, 36, 1);
  const host_matrix picked = indices_below(36, 100, 2);
  for (ad::context const& where : both_contexts()) {
    const indices at = picked.as_vector<int64_t>(where);
    for (const auto order : both_layouts) {
      const guarded<float> a(values, {.order = order, .padding = 4}, where);
      const guarded<float> rows(small_integers(100, 36, 3), {.order = order, .padding = 4}, where);
      EXPECT_EQ(launches_in([&] { rows.view() = take_rows(a.view(), at); }, where), 1);
      EXPECT_TRUE(rows.holds(rows_of(values, picked)));
      EXPECT_TRUE(
          holds(matrix(take_cols(a.view(), at)), transposed(rows_of(transposed(values), picked))));
    }
  }
}

TEST(Take, TakesAnyIntegerTypeAndExpressionsOnBothSides) {
  const vector x{10, 20, 30};
  EXPECT_THAT(vector(take_rows(x, ad::vector<std::uint8_t>{2, 0, 2})).to_host(),
              ElementsAre(30, 10, 30));
  const ad::vector<int> stepped{1, 99, 0, 99};
  EXPECT_THAT(vector(take_rows(x + 1, stepped(ad::range(0, 4, 2))) / 2).to_host(),
              ElementsAre(10.5F, 5.5F));
  EXPECT_THAT(vector(take_rows(take_rows(x, 2 - ad::row_index(3)), indices{0, 0, 1})).to_host(),
              ElementsAre(30, 30, 20));

  const matrix scores{{1, 5, 2}, {9, 0, 3}};
  EXPECT_THAT(vector(take_rows(x, argmax(scores, ad::per_row))).to_host(), ElementsAre(20, 10));
}

TEST(Take, FeedsProductsAndReductions) {
  const host_matrix a = small_integers(67, 29, 1);
  const host_matrix b = small_integers(29, 19, 2);
  const host_matrix picked = indices_below(67, 37, 3);
  const auto taken = take_rows(a.as_matrix<float>(), picked.as_vector<int>());
  EXPECT_TRUE(holds(matrix(taken * b.as_matrix<float>()), product(rows_of(a, picked), b)));
  EXPECT_TRUE(
      holds(vector(sum(taken, ad::per_col)), reduced(rows_of(a, picked), sum_of, ad::per_col)));
}

TEST(Take, MayAliasItsTarget) {
  const host_matrix values = small_integers(3001, 5, 1);
  const host_matrix picked = indices_below(3001, 3001, 2);
  matrix a = values.as_matrix<float>();
  indices at = picked.as_vector<int64_t>();
  a = take_rows(a, at);
  EXPECT_TRUE(holds(a, rows_of(values, picked)));
  at = take_rows(at, at);
  EXPECT_TRUE(holds(at, rows_of(picked, picked)));

  matrix b(3001, 5);
  ad::fuse(assign(a, values.as_matrix<float>()), assign(b, take_rows(a, at)), assign(a, 0));
  EXPECT_TRUE(holds(b, rows_of(values, rows_of(picked, picked))));
}

TEST(Take, OfNoIndicesOrNoColumnsIsEmpty) {
  const matrix none = take_rows(matrix(4, 3), indices(0));
  EXPECT_THAT((std::array{none.rows(), none.cols()}), ElementsAre(0, 3));
  const matrix flat = take_rows(matrix(4, 0), indices{1, 2});
  EXPECT_THAT((std::array{flat.rows(), flat.cols()}), ElementsAre(2, 0));
}

TEST(Take, AnIndexOutOfRangeIsQuotedToTheReaderOfTheResult) {
  for (ad::context const& where : both_contexts()) {
    const guarded<float> a({{1, 2}, {3, 4}, {5, 6}}, {.padding = 1}, where);
    matrix taken(4, 2, where);
    // The last is a valid index if it is cut to 32 bits.
    for (const int64_t bad : {int64_t{3}, int64_t{-1}, int64_t{-77777}, (int64_t{1} << 32) + 1}) {
      const indices at({2, bad, 0, 1}, where);
      taken = take_rows(a.view(), at) + 100;
      EXPECT_THAT([&] { return taken.to_host(); }, throws<ad::shape_error>(std::to_string(bad)));
    }
  }
  const vector x{1, 2, 3};
  EXPECT_THAT(
      [&] {
        return sum(take_rows(x, indices{1, 99})).get();
      },
      throws<ad::shape_error>("99"));
  EXPECT_EQ(sum(take_rows(x, indices{1, 2})).get(), 5);
  EXPECT_THROW(vector(take_rows(vector(0), indices{0, 0})).to_host(), ad::shape_error);
}

TEST(SumRowsBy, AddsTheRowsThatShareALabel) {
  for (ad::context const& where : both_contexts()) {
    for (const auto order : both_layouts) {
      for (const auto [rows, cols, groups] :
           {std::array<int64_t, 3>{67, 37, 5}, {20011, 3, 10}, {5, 3, 301}}) {
        const host_matrix values = small_integers(rows, cols, 1);
        const host_matrix labels = indices_below(groups, rows, 2);
        const guarded<float> x(values, {.order = order, .offset = 1, .padding = 2}, where);
        EXPECT_TRUE(holds(matrix(sum_rows_by(x.view(), labels.as_vector<int64_t>(where), groups)),
                          grouped(values, labels, groups)))
            << rows << "x" << cols << " into " << groups;
      }
    }
  }
}

TEST(SumRowsBy, CountsIn64BitsAndFusesWithWhatIsAboveIt) {
  const ad::vector<std::uint8_t> labels{2, 0, 2, 2};
  const ad::vector<int> large{2000000000, 1, 2000000000, 2000000000};
  EXPECT_THAT(indices(sum_rows_by(large, labels, 3)).to_host(), ElementsAre(1, 0, 6000000000));

  const matrix x{{1, 2}, {3, 4}, {5, 6}, {9, 1}};
  const auto counts = sum_rows_by(ad::constant<float>(4, 1), labels, 3);
  EXPECT_TRUE(holds(matrix(sum_rows_by(2 * x, labels, 3) / each_col(maximum(counts, 1))),
                    {{6, 8}, {0, 0}, {10, 6}}));
}

TEST(SumRowsBy, StaysAccurateWithOneLongGroupAmongMany) {
  constexpr std::int64_t rows = 1 << 20;
  const ad::vector<float> sums =
      sum_rows_by(ad::constant<float>(rows, 0.1F), ad::constant<std::int32_t>(rows, 7), rows);
  EXPECT_FLOAT_EQ(sums.at(7), 0.1F * rows);
}

TEST(SumRowsBy, KeepsANanInItsOwnGroup) {
  const vector sums = sum_rows_by(vector{1, NAN, 2, INFINITY}, indices{0, 1, 0, 2}, 3);
  EXPECT_THAT(sums.to_host(), ElementsAre(3, testing::IsNan(), INFINITY));
}

TEST(SumRowsBy, MayAliasItsTarget) {
  const host_matrix values = small_integers(301, 7, 1);
  const host_matrix labels = indices_below(301, 301, 2);
  matrix x = values.as_matrix<float>();
  x = sum_rows_by(x, labels.as_vector<int64_t>(), 301);
  EXPECT_TRUE(holds(x, grouped(values, labels, 301)));
}

TEST(SumRowsBy, OfNoRowsIsZerosAndRefusesShapesThatDoNotFit) {
  matrix sums{{7, 7}, {7, 7}};
  sums = sum_rows_by(matrix(0, 2), indices(0), 2);
  EXPECT_THAT(sums.to_host(), testing::AllOf(testing::SizeIs(4), Each(0)));
  EXPECT_EQ(matrix(sum_rows_by(matrix(0, 2), indices(0), 0)).rows(), 0);
  EXPECT_THAT([] { return sum_rows_by(matrix(5, 2), indices(4), 2); },
              throws<ad::shape_error>("5", "4"));
  EXPECT_THAT([] { return sum_rows_by(matrix(5, 2), indices(5), -3); },
              throws<ad::shape_error>("-3"));
}

TEST(SumRowsBy, ALabelOutOfRangeIsQuotedToTheReaderOfTheResult) {
  const matrix x{{1, 2}, {3, 4}, {5, 6}};
  const guarded<float> sums({{7, 7}, {7, 7}}, {.padding = 1});
  for (const int64_t bad : {int64_t{2}, int64_t{-1}, (int64_t{1} << 32) + 1}) {
    sums.view() = sum_rows_by(x, indices{1, bad, 1}, 2);
    EXPECT_THAT([&] { return sums.view().to_host(); },
                throws<ad::shape_error>(std::to_string(bad)));
    sums.view() = sum_rows_by(x, indices{1, 0, 1}, 2);
    EXPECT_TRUE(sums.holds({{3, 4}, {6, 8}}));
  }
}

}  // namespace
}  // namespace test
