#include <fmt/core.h>

#include <cmath>

#include "support/guarded.hpp"
#include "support/host_reductions.hpp"
#include "support/sandbox.hpp"

namespace test {
namespace {

using ad::per_col;
using ad::per_row;
using testing::Each;
using testing::ElementsAre;
using testing::IsNan;
using matrix = ad::matrix<float>;
using vector = ad::vector<float>;
using shapes = std::vector<ad::shape>;

double all_not_zero(line const& values) { return std::ranges::count(values, 0) == 0 ? 1 : 0; }
double any_not_zero(line const& values) { return norm_of(values) == 0 ? 0 : 1; }

/// All nine reductions are fused, so that each layout costs one compilation and not nine.
template <class... Axis>
void expect_all_nine(host_matrix const& values, arrangement const& how, ad::context const& where,
                     Axis... axis) {
  SCOPED_TRACE(fmt::format("{}x{}, {}, {}", values.rows(), values.cols(), describe(how),
                           where == gpu_like_context() ? "as on a GPU" : "default context"));
  const guarded<float> stored(values, how, where);
  const auto a = stored.view();
  const auto target = [&]<class T>(T) { return target_for<T>(values, where, axis...); };
  std::array numbers{target(0.F), target(0.F), target(0.F), target(0.F), target(0.F)};
  std::array places{target(int64_t{}), target(int64_t{})};
  std::array masks{target(false), target(false)};
  ad::fuse(assign(numbers[0], sum(a, axis...)), assign(numbers[1], mean(a, axis...)),
           assign(numbers[2], max(a, axis...)), assign(numbers[3], min(a, axis...)),
           assign(numbers[4], norm(a, axis...)), assign(places[0], argmax(a, axis...)),
           assign(places[1], argmin(a, axis...)), assign(masks[0], all_of(a, axis...)),
           assign(masks[1], any_of(a, axis...)));
  EXPECT_TRUE(holds(numbers[0], reduced(values, sum_of, axis...)));
  EXPECT_TRUE(holds(numbers[1], reduced(values, mean_of, axis...), 1e-6));
  EXPECT_TRUE(holds(numbers[2], reduced(values, max_of, axis...)));
  EXPECT_TRUE(holds(numbers[3], reduced(values, min_of, axis...)));
  EXPECT_TRUE(holds(numbers[4], reduced(values, norm_of, axis...), 1e-6));
  EXPECT_TRUE(holds(places[0], reduced(values, argmax_of, axis...)));
  EXPECT_TRUE(holds(places[1], reduced(values, argmin_of, axis...)));
  EXPECT_TRUE(holds(masks[0], reduced(values, all_not_zero, axis...)));
  EXPECT_TRUE(holds(masks[1], reduced(values, any_not_zero, axis...)));
}

void expect_every_axis(host_matrix const& values, arrangement const& how,
                       ad::context const& where = ad::default_context()) {
  expect_all_nine(values, how, where);
  expect_all_nine(values, how, where, per_row);
  expect_all_nine(values, how, where, per_col);
}

/// Small integers are full of ties, but all near the start; these have their extremes further on.
host_matrix late_extremes(ad::shape size) {
  const host_matrix base = small_integers(size.rows, size.cols, 1);
  const host_matrix scale = indices_below(499, size.rows * size.cols, 2);
  return {size.rows, size.cols, [&](int64_t i, int64_t j) {
            return scale(i + j * size.rows) == 0 ? 5 * base(i, j) : base(i, j);
          }};
}

TEST(Reductions, TakeTallWideSquareAndRaggedMatricesInBothLayouts) {
  for (const ad::shape size : shapes{{20011, 3}, {3, 20011}, {64, 64}, {67, 37}, {301, 703}}) {
    for (const auto order : both_layouts) {
      expect_every_axis(late_extremes(size), {.order = order, .padding = 1});
    }
  }
}

TEST(Reductions, DoSoWithTheKernelsOfAGpu) {
  for (const ad::shape size : shapes{{20012, 4}, {4, 20012}, {300, 204}}) {
    expect_every_axis(late_extremes(size), {.padding = 4}, gpu_like_context());
  }
  expect_every_axis(late_extremes({67, 37}), {.order = ad::layout::row_major, .offset = 1},
                    gpu_like_context());
}

TEST(Reductions, TakeUnitSizesOddOffsetsStepsAndReversals) {
  for (const ad::shape size : shapes{{1, 1}, {1, 67}, {67, 1}}) {
    expect_every_axis(late_extremes(size), {.padding = 1});
  }
  for (const int offset : {1, 2, 3}) {
    expect_every_axis(late_extremes({67, 37}), {.offset = offset, .padding = 1});
  }
  expect_every_axis(late_extremes({67, 37}), {.step = 2, .reversed = true});
}

TEST(Reductions, SeeANanAnInfinityOrALoneValueAtEachPlace) {
  const ad::shape size{19, 5};  // Whole vectors, and a tail.
  const host_matrix base = small_integers(size.rows, size.cols, 3);
  for (int64_t place = 0; place < size.rows * size.cols && !HasFailure(); ++place) {
    SCOPED_TRACE(place);
    const auto with = [&](double special, auto usual) {
      return host_matrix(size.rows, size.cols, [&](int64_t i, int64_t j) {
        return i + j * size.rows == place ? special : usual(i, j);
      });
    };
    expect_every_axis(with(NAN, base), {.padding = 1});
    expect_every_axis(with(-HUGE_VAL, base), {.padding = 1});
    expect_every_axis(with(2, [](int64_t, int64_t) { return 0; }), {.padding = 1});
    expect_every_axis(with(0, [](int64_t, int64_t) { return 2; }), {.padding = 1});
  }
}

TEST(Reductions, PickTheFirstNanAndTheFirstOfATieAcrossWorkGroups) {
  for (ad::context const& where : both_contexts()) {
    const auto place_in = [&](std::vector<float> const& values) {
      ad::scalar<int64_t> cell = target_for<int64_t>({{0}}, where);
      cell = argmax(abs(vector(values, where)));
      return cell.get();
    };
    EXPECT_EQ(place_in({1, -7, 7, 7}), 1);
    EXPECT_EQ(place_in({0, 0, 0, 0}), 0);
    std::vector<float> many(1000000, 1);
    EXPECT_EQ(place_in(many), 0);
    many[999999] = many[600001] = many[400003] = 2;
    EXPECT_EQ(place_in(many), 400003);
    many[999998] = many[700002] = NAN;
    EXPECT_EQ(place_in(many), 700002);
  }
}

TEST(Reductions, DoNotMistakeTheExtremesOfATypeForNoValue) {
  const host_matrix lowest(19, 5, [](int64_t, int64_t) { return -HUGE_VAL; });
  expect_every_axis(lowest, {.padding = 1});
  constexpr int64_t least = std::numeric_limits<int64_t>::min();
  const ad::vector<int64_t> x{least, least, least + 1};
  EXPECT_EQ(argmax(x).get(), 2);
  EXPECT_EQ(argmax(x(ad::range(0, 2))).get(), 0);
}

TEST(Reductions, CountPlacesDownTheColumnsWhateverTheLayout) {
  // The tie at (0, 2) comes first in memory, and the one at (1, 0) first down the columns.
  const matrix a(2, 3, std::vector<float>{0, 1, 9, 9, 2, 3}, ad::layout::row_major);
  EXPECT_EQ(argmax(a).get(), 1);
  EXPECT_EQ(argmax(trans(a)).get(), 2);
}

TEST(Reductions, OfNothingGiveTheirIdentityOrAShapeError) {
  const vector none(0);
  ad::scalar<float> cell = 77;
  cell = sum(none);
  EXPECT_EQ(cell.get(), 0);
  EXPECT_EQ(dot(none, none).get(), 0);
  EXPECT_EQ(norm(none).get(), 0);
  EXPECT_THAT(mean(none).get(), IsNan());
  EXPECT_TRUE(all_of(none).get());
  EXPECT_FALSE(any_of(none).get());

  const matrix flat(2, 0);
  vector sums{77, 77};
  sums = sum(flat, per_row);
  EXPECT_THAT(sums.to_host(), ElementsAre(0, 0));
  EXPECT_EQ(vector(sum(flat, per_col)).size(), 0);
  EXPECT_EQ(vector(max(flat, per_col)).size(), 0);
  EXPECT_THROW(max(none), ad::shape_error);
  EXPECT_THROW(argmin(none), ad::shape_error);
  EXPECT_THROW(min(flat), ad::shape_error);
  EXPECT_THROW(argmax(flat, per_row), ad::shape_error);
}

TEST(Reductions, RefuseShapesThatDoNotFit) {
  const matrix a{{1, 2}, {3, 4}};
  vector three{7, 7, 7};
  EXPECT_THAT([&] { three(ad::all) = sum(a, per_col); }, throws<ad::shape_error>("2", "3"));
  EXPECT_THAT([&] { return dot(three, a.col(0)); }, throws<ad::shape_error>("2", "3"));
  EXPECT_THROW(sum(each_col(three)), ad::shape_error);
  EXPECT_THAT(three.to_host(), Each(7));
}

TEST(Reductions, NormNeitherOverflowsNorUnderflows) {
  for (ad::context const& where : both_contexts()) {
    for (const double unit : {1e200, 1e-310, 1e-200, 3e307}) {
      const ad::vector<double> x({3 * unit, 4 * unit}, where);
      EXPECT_NEAR(norm(x).get() / unit, 5, 1e-12) << unit;
    }
    for (const float unit : {1e30F, 1e-30F, 1e19F, 1e-20F}) {
      std::vector<float> spread(100001, unit * 1e-8F);
      spread.front() = 3 * unit;
      spread.back() = -4 * unit;
      EXPECT_NEAR(norm(vector(spread, where)).get() / unit, 5, 1e-5) << unit;
    }
  }
  const host_matrix mixed{{3e30, 4e30}, {3e-30, 4e-30}, {3, 4}, {1e30, 1e-30}, {0, 0}};
  const matrix a = mixed.as_matrix<float>();
  EXPECT_TRUE(holds(vector(norm(a, per_row)), reduced(mixed, norm_of, per_row), 1e-6));
  EXPECT_TRUE(holds(vector(norm(a, per_col)), reduced(mixed, norm_of, per_col), 1e-6));
}

TEST(Reductions, LongSumsStayAccurate) {
  constexpr int64_t count = 1 << 25;
  for (ad::context const& where : both_contexts()) {
    vector x(count, where);
    x = 1;
    EXPECT_EQ(sum(x).get(), 33554432);
    x = 0.1F;
    const auto tenths = [](int64_t results, int64_t terms) {
      return host_matrix(results, 1, [=](int64_t, int64_t) {
        return static_cast<double>(terms) * static_cast<double>(0.1F);
      });
    };
    EXPECT_TRUE(holds(ad::scalar<float>(sum(x)), tenths(1, count), 1e-6));
    const auto wide = ad::wrap<float>(where, x.buffer(), 0, 8, count / 8, 1, 8);
    const auto tall = ad::wrap<float>(where, x.buffer(), 0, count / 8, 8, 1, count / 8);
    EXPECT_TRUE(holds(vector(sum(wide, per_row)), tenths(8, count / 8), 1e-6));
    EXPECT_TRUE(holds(vector(sum(tall, per_col)), tenths(8, count / 8), 1e-6));
  }
}

// Compensated summation subtracts the sum from itself, which makes NaN of an infinity.
TEST(Reductions, LongSumsKeepAnInfinity) {
  for (ad::context const& where : both_contexts()) {
    std::vector<float> values(1 << 20, 1);
    values[5] = INFINITY;
    EXPECT_EQ(sum(vector(values, where)).get(), INFINITY);
    values[900001] = -INFINITY;
    EXPECT_THAT(sum(vector(values, where)).get(), IsNan());
    EXPECT_EQ(sum(vector(std::vector<float>(1 << 20, 3e38F), where)).get(), INFINITY);
  }
}

TEST(Reductions, SumMasksAndIntegersIn64Bits) {
  const ad::vector<std::int32_t> x(std::vector<std::int32_t>(1001, 2000000001));
  EXPECT_EQ(sum(x).get(), 2002000001001);
  EXPECT_EQ(dot(x(ad::range(0, 2)), x(ad::range(2, 4))).get(), 8000000008000000002);
  EXPECT_EQ(mean(ad::vector<bool>{true, false, false, false}).get(), 0.25F);
}

TEST(Reductions, ReachPast32BitIndices) {
  constexpr int64_t size = (int64_t{1} << 31) + 8;
  if (!exhaustive() || ad::default_context().device().limits().largest_buffer < size) {
    GTEST_SKIP() << "only with --full, on a device with buffers of over 2 GiB";
  }
  for (ad::context const& where : both_contexts()) {
    ad::vector<std::uint8_t> x(size, where);
    x(ad::range(0, 1)) = 3;
    x(ad::range(size - 1, size)) = 4;
    EXPECT_EQ(sum(x).get(), 7);
    EXPECT_EQ(argmax(x).get(), 2147483655);
  }
}

}  // namespace
}  // namespace test
