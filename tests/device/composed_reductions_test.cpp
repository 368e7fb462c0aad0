#include <gmock/gmock.h>

#include <cmath>
#include <complex>
#include <limits>

#include "support/host_matrix.hpp"
#include "support/sandbox.hpp"

namespace test {
namespace {

using ad::per_col;
using ad::per_row;
using testing::ElementsAre;
using testing::FloatEq;
using testing::IsNan;
using matrix = ad::matrix<float>;
using vector = ad::vector<float>;

constexpr float inf = std::numeric_limits<float>::infinity();
constexpr float nan = std::numeric_limits<float>::quiet_NaN();

TEST(ComposedReductions, SoftmaxAndLogsumexpTakeLargeMaskedAndInfiniteRows) {
  const matrix x{{1000, 1000, -inf}, {-inf, -inf, -inf}, {1, inf, -inf}, {1, nan, inf}};
  const auto before = x.context().statistics().launches;
  const matrix shares = softmax(x, per_row);
  const vector logarithms = logsumexp(x, per_row);
  EXPECT_EQ(x.context().statistics().launches, before + 2);
  EXPECT_TRUE(holds(shares, {{0.5, 0.5, 0}, {nan, nan, nan}, {nan, nan, nan}, {nan, nan, nan}}));
  EXPECT_THAT(logarithms.to_host(), ElementsAre(FloatEq(1000.69315F), -inf, inf, IsNan()));
}

TEST(ComposedReductions, AVarianceDoesNotCancelBesideALargeMean) {
  const matrix x{{1e6F + 1, 1e6F + 2, 1e6F + 6}, {5, 5, 5}};
  EXPECT_TRUE(holds(vector(var(x, per_row)), {{7}, {0}}, 1e-6));
  EXPECT_TRUE(holds(vector(var(x(ad::range(0, 1), ad::all), per_col)), {{0}, {0}, {0}}));
  EXPECT_THAT(var(vector(0)).get(), IsNan());
}

TEST(ComposedReductions, ADeviationStaysInRangeWhereItsSquareDoesNot) {
  EXPECT_FLOAT_EQ(stddev(vector{-3e30F, 0, 3e30F}).get(), 3e30F);
}

TEST(ComposedReductions, TakeTheAxesOfATensor) {
  const ad::tensor<float, 3> t({2, 2, 2}, std::vector<float>{1, 2, 3, 3, 3, 6, 3, 3});
  const ad::tensor<float, 1> variances = var(t, ad::axes{0, 2});
  EXPECT_THAT(variances.to_host(), ElementsAre(FloatEq(14.F / 3), 0));
  const ad::tensor<float, 2> sums = exp(logsumexp(log(t), ad::axes{1}));
  EXPECT_THAT(sums.to_host(), ElementsAre(FloatEq(4), FloatEq(5), FloatEq(6), FloatEq(9)));
}

TEST(ComposedReductions, IntegersAndComplexValuesKeepTheirArithmetic) {
  const ad::vector<std::int32_t> k{2'000'000'000, -2'000'000'000};
  EXPECT_EQ(prod(k).get(), -4'000'000'000'000'000'000);
  EXPECT_THAT(vector(softmax(k)).to_host(), ElementsAre(1, 0));
  const ad::vector<std::complex<float>> z{{1, 2}, {3, -2}};
  EXPECT_EQ(prod(z).get(), std::complex<float>(7, 4));
  EXPECT_FLOAT_EQ(var(z).get(), 10);
}

TEST(ComposedReductions, ATraceLeavesOutWhatIsOffTheDiagonal) {
  const matrix a{{1, nan, inf}, {nan, 4, 5}};
  EXPECT_EQ(trace(a).get(), 5);
  EXPECT_EQ(trace(2 * a).get(), 10);
}

}  // namespace
}  // namespace test
