#include <cmath>

#include "support/host_reductions.hpp"

// `fuse` means its statements in order. Arrays here are long enough for several work-groups, so
// that a kernel which reads what it writes elsewhere gives a wrong answer.

namespace test {
namespace {

using ad::per_col;
using ad::per_row;
using ad::range;
using testing::Each;
using testing::ElementsAre;
using matrix = ad::matrix<float>;
using vector = ad::vector<float>;
using scalar = ad::scalar<float>;

constexpr int64_t n = 200000;

host_matrix column(int64_t size, std::function<int64_t(int64_t)> const& element) {
  return {size, 1, [&](int64_t i, int64_t) { return element(i); }};
}

vector counting() {
  return column(n, [](int64_t i) { return i; }).as_vector<float>();
}

TEST(FuseOrder, AStatementSeesAnEarlierTargetThroughAShiftedView) {
  vector x = counting();
  vector y(n - 1);
  ad::fuse(assign(x(range(0, n - 1)), 2 * x(range(0, n - 1))), assign(y, x(range(1, n))));
  EXPECT_TRUE(holds(y, column(n - 1, [](int64_t i) { return i == n - 2 ? n - 1 : 2 * i + 2; })));
}

TEST(FuseOrder, AStatementDoesNotSeeALaterTarget) {
  vector x = counting();
  vector y(n);
  ad::fuse(assign(y, x(range(n - 1, -1, -1))), assign(x, -x));
  EXPECT_TRUE(holds(y, column(n, [](int64_t i) { return n - 1 - i; })));
  EXPECT_TRUE(holds(x, column(n, [](int64_t i) { return -i; })));
}

TEST(FuseOrder, TheLastWriteToAnElementWins) {
  vector x = counting();
  vector between(n);
  const auto twice = [&] { ad::fuse(assign(x, x + 1), assign(between, x), assign(x, 3 * x)); };
  EXPECT_EQ(launches_in(twice), 1);
  EXPECT_TRUE(holds(between, column(n, [](int64_t i) { return i + 1; })));
  EXPECT_TRUE(holds(x, column(n, [](int64_t i) { return 3 * i + 3; })));

  ad::fuse(assign(x(range(0, n - 1)), 1), assign(x(range(1, n)), 2));
  EXPECT_TRUE(holds(x, column(n, [](int64_t i) { return i == 0 ? 1 : 2; })));
}

TEST(FuseOrder, ATransposeSeesAllOfAnEarlierTarget) {
  const host_matrix start = small_integers(301, 301, 1);
  matrix a = start.as_matrix<float>();
  matrix b(301, 301);
  ad::fuse(assign(a, a + 1), assign(b, 10 * trans(a)), assign(a, trans(b) - trans(a)));
  EXPECT_TRUE(holds(b, {301, 301, [&](int64_t i, int64_t j) { return 10 * start(j, i) + 10; }}));
  EXPECT_TRUE(holds(
      a, {301, 301, [&](int64_t i, int64_t j) { return 10 * start(i, j) + 9 - start(j, i); }}));
}

TEST(FuseOrder, ARepeatedExpressionIsComputedAgainOnceItsOperandHasChanged) {
  vector x(std::vector<float>(n, 1));
  scalar before;
  scalar after;
  const auto squares = dot(x, x);
  ad::fuse(assign(before, squares), assign(x, x + x % x), assign(after, squares));
  EXPECT_EQ(before.get(), n);
  EXPECT_EQ(after.get(), 4 * n);
}

TEST(FuseOrder, AScalarIsReadBeforeItIsOverwrittenAndAfter) {
  for (ad::context const& where : both_contexts()) {
    vector x(std::vector<float>(n, 1), where);
    vector y(n, where);
    scalar s(3, where);
    scalar old(where);
    ad::fuse(assign(x, s * x), assign(old, s), assign(s, s + sum(x)), assign(y, x + s));
    EXPECT_THAT(x.to_host(), Each(3));
    EXPECT_EQ(old.get(), 3);
    EXPECT_EQ(s.get(), 3 + 3 * n);
    EXPECT_THAT(y.to_host(), Each(6 + 3 * n));
  }
}

TEST(FuseOrder, ALaterStatementSeesWhatANarrowTargetKept) {
  const vector x{2049, 257, 2.75F, -1};
  ad::vector<ad::half> h(4);
  ad::vector<ad::bfloat16> b(4);
  ad::vector<std::uint8_t> u(4);
  ad::vector<bool> mask(4);
  matrix seen(4, 4);
  ad::fuse(assign(h, x), assign(b, x), assign(u, x), assign(mask, x), assign(seen.col(0), h),
           assign(seen.col(1), b), assign(seen.col(2), u), assign(seen.col(3), mask));
  EXPECT_TRUE(
      holds(seen, {{2048, 2048, 255, 1}, {257, 256, 255, 1}, {2.75, 2.75, 2, 1}, {-1, -1, 0, 1}}));
}

TEST(FuseOrder, StatementsMayDifferInShapeAndKind) {
  const host_matrix start = small_integers(37, 37, 1);
  matrix a(37, 37);
  vector of_rows(37);
  vector of_cols(37);
  vector none(0);
  scalar total;
  const matrix b = start.as_matrix<float>();
  ad::fuse(assign(a, b * b), assign(of_rows, sum(a, per_row)), assign(none, none + 1),
           assign(of_cols, max(a, per_col)), assign(total, sum(of_rows)));
  const host_matrix square = product(start, start);
  EXPECT_TRUE(holds(of_rows, reduced(square, sum_of, per_row)));
  EXPECT_TRUE(holds(of_cols, reduced(square, max_of, per_col)));
  EXPECT_TRUE(holds(total, reduced(square, sum_of)));
}

TEST(FuseOrder, MixedContextsThrowBeforeAnythingIsWritten) {
  vector here{1, 2};
  vector there({3, 4}, gpu_like_context());
  EXPECT_THROW(ad::fuse(assign(here, here + 1), assign(there, there + here)), ad::error);
  EXPECT_THAT(here.to_host(), ElementsAre(1, 2));
  EXPECT_THAT(there.to_host(), ElementsAre(3, 4));
}

TEST(Aliasing, AReductionMayBeAssignedToItsOwnOperand) {
  const host_matrix start = small_integers(300, 300, 1);
  const host_matrix v = small_integers(300, 1, 2);
  for (ad::context const& where : both_contexts()) {
    matrix a = start.as_matrix<float>(where);
    vector x = v.as_vector<float>(where);
    x = a * x;
    EXPECT_TRUE(holds(x, product(start, v)));
    a.col(299) = sum(a, per_col);
    EXPECT_TRUE(holds(a.col(299), reduced(start, sum_of, per_col)));
  }
  vector x(std::vector<float>(n, 1));
  x = x - sum(x);
  EXPECT_THAT(x.to_host(), Each(1 - n));
}

TEST(Aliasing, ARowsResultMayFeedAColumn) {
  const host_matrix start = small_integers(300, 300, 1);
  const host_matrix sums = reduced(start, sum_of, per_row);
  matrix a = start.as_matrix<float>();
  a = a - trans(each_col(sum(a, per_row)));
  EXPECT_TRUE(holds(a, {300, 300, [&](int64_t i, int64_t j) { return start(i, j) - sums(j); }}));
}

TEST(DeviceScalars, StandWhereverHostScalarsDo) {
  const scalar two = 2;
  const scalar three = two + 1;
  vector x{1, 2, 3, 4};
  const auto clamped = clamp(x, two, three);
  EXPECT_THAT(vector(where(x > two, three, clamped) + pow(x, two) / two - two * x).to_host(),
              testing::Pointwise(testing::FloatNear(1e-5F), {0.5F, 0.F, 1.5F, 3.F}));
  x(range(0, 2)) = three;
  x *= two;
  x -= two / three * 3;
  EXPECT_THAT(x.to_host(), ElementsAre(4, 4, 4, 6));

  const matrix a{{1, 2}, {3, 4}};
  matrix c{{1, 0}, {0, 1}};
  // The host cannot know that these scales leave the sums in range, so one kernel applies them
  // first.
  EXPECT_EQ(launches_in([&] { c = two * a * (a * three) + three * c; }), 2);
  EXPECT_TRUE(holds(c, {{45, 60}, {90, 135}}));
  EXPECT_TRUE(holds(vector(two * a * a.col(0) + three), {{17}, {33}}));
}

TEST(DeviceScalars, AreReadWhenAStatementRunsAndAreValues) {
  scalar s = 1;
  const vector x{1, 2};
  const auto later = s * x;
  const scalar copy = s;
  s += 9;
  EXPECT_THAT(vector(later).to_host(), ElementsAre(10, 20));
  EXPECT_EQ(copy.get(), 1);

  scalar taken = std::move(s);
  s = taken;
  taken = 3;
  EXPECT_EQ(s.get(), 10);
  EXPECT_EQ(scalar().get(), 0);
  EXPECT_EQ((sqrt(taken * taken + 16) == 5).get(), true);
}

TEST(DeviceScalars, AZeroOnTheDeviceDoesNotHideANan) {
  const matrix a{{1, 2}, {3, 4}};
  matrix c{{NAN, NAN}, {NAN, NAN}};
  c = a * a + scalar() * c;
  EXPECT_THAT(c.to_host(), Each(testing::IsNan()));

  vector y{NAN, NAN};
  y = a * a.col(0) + 0 * y;
  EXPECT_THAT(y.to_host(), ElementsAre(7, 15));
}

}  // namespace
}  // namespace test
