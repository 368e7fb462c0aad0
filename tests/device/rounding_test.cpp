#include <bit>
#include <cfloat>
#include <cmath>
#include <random>

#include "support/host_reductions.hpp"

// Each operation is rounded once, to the type that it was written in.

namespace test {
namespace {

using testing::Each;
using testing::ElementsAre;
using matrix = ad::matrix<float>;
using vector = ad::vector<float>;
using c64 = std::complex<float>;

/// Of every exponent and sign, with infinities and NaN among them.
std::vector<float> any_floats(std::size_t count, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<float> values(count);
  for (float& x : values) {
    const auto bits = static_cast<std::uint32_t>(random());
    x = bits % 64 == 0 ? std::array{0.F, INFINITY, -INFINITY, NAN}.at(bits / 64 % 4)
                       : std::bit_cast<float>(bits);
  }
  return values;
}

std::vector<float> ordinary_floats(std::size_t count, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<float> values(count);
  for (float& x : values) x = std::uniform_real_distribution<float>(-2, 2)(random);
  return values;
}

/// Keeps the host's own compiler from contracting.
float rounded(float x) {
  const volatile float kept = x;
  return kept;
}

TEST(Arithmetic, GivesTheHostsBitsOverTheWholeRange) {
  constexpr std::size_t count = 4096;
  for (const auto draw : {any_floats, ordinary_floats}) {
    const auto [a, b, c] = std::array{draw(count, 1), draw(count, 2), draw(count, 3)};
    const auto [x, y, z] = std::array{vector(a), vector(b), vector(c)};
    const auto sums = vector(x % y + z - z % x).to_host();
    const auto quotients = vector(sqrt(abs(x)) / y).to_host();
    const auto is = [](float actual, float wanted) {
      return actual == wanted || (std::isnan(actual) && std::isnan(wanted));
    };
    for (std::size_t i = 0; i < count; ++i) {
      ASSERT_PRED2(is, sums[i], rounded(a[i] * b[i]) + c[i] - rounded(c[i] * a[i]));
      ASSERT_PRED2(is, quotients[i], std::sqrt(std::abs(a[i])) / b[i]);
    }
  }
}

TEST(Arithmetic, RoundsAValueTheSameWayWhereverItIsUsed) {
  const std::vector values = ordinary_floats(64, 1);
  const vector x(values);
  const vector y(values);
  EXPECT_THAT(vector(x % x - y % y).to_host(), Each(0));
  const auto difference =
      ad::define_function<float(float, float)>("difference", {"a", "b"}, "return a * a - b * b;");
  EXPECT_THAT(vector(difference(x, y)).to_host(), Each(0));
  const ad::vector<c64> z = x + c64(0, 1) * y(ad::range(63, -1, -1));
  EXPECT_THAT(vector(imag(z % conj(z))).to_host(), Each(0));

  const auto scores = 1e10F * matrix{{.1F, .7F}, {.3F, .9F}};
  const auto e = exp(scores - each_col(max(scores, ad::per_row)));
  EXPECT_TRUE(holds(matrix(e / each_col(sum(e, ad::per_row))), {{0, 1}, {0, 1}}));
}

TEST(Integers, KeepTheirDigitsBesideFloatingValues) {
  if (!ad::default_context().device().limits().has_double) GTEST_SKIP();
  const ad::vector<int64_t> t{1700000001, 1700000063};
  EXPECT_THAT(ad::vector<double>(t - 1.7e9).to_host(), ElementsAre(1, 63));
  EXPECT_THAT(vector(t - 1.7e9F).to_host(), ElementsAre(1, 63));
  EXPECT_THAT(vector(t - vector{1.7e9F, 1.7e9F}).to_host(), ElementsAre(1, 63));
  EXPECT_THAT(vector(t - mean(t)).to_host(), ElementsAre(-31, 31));
  EXPECT_THAT(ad::vector<bool>(t > 1700000001.5).to_host(), ElementsAre(false, true));
  EXPECT_THAT(ad::vector<int64_t>(floor(t / 2.0)).to_host(), ElementsAre(850000000, 850000031));
  EXPECT_THAT(ad::vector<double>(ad::matrix<int>{{-1, 1}} * (t / 2.0)).to_host(), ElementsAre(31));
  EXPECT_EQ(ad::vector<double>(sum_rows_by(t - 0.5, ad::vector<int>{0, 1}, 2)).at(1), 1700000062.5);
  EXPECT_EQ(ad::vector<int>(ad::vector<std::uint8_t>{255} * 1000001.0).at(0), 255000255);
  EXPECT_EQ(max(where(t > 0, t, 0.5)).get(), 1700000063);
  EXPECT_EQ(ad::vector<double>(ad::row_index(100) / 99.0).at(1), 1 / 99.0);
  EXPECT_EQ(ad::vector<double>(ad::vector<std::uint8_t>{1} / 255.0).at(0), 1 / 255.0);
}

TEST(Integers, AboveAFloatsDigitsComputeAsOnTheHost) {
  if (!ad::default_context().device().limits().has_double) GTEST_SKIP();
  std::mt19937_64 random(1);
  std::vector<int64_t> values(512);
  for (int64_t& k : values) k = static_cast<int64_t>(random()) >> (11 + random() % 29);
  const ad::vector<int64_t> k(values);
  const auto results = ad::vector<double>((k - 0.25) / 3).to_host();
  const auto remainders = ad::vector<int64_t>(mod(k, -1000)).to_host();
  for (std::size_t i = 0; i < values.size(); ++i) {
    ASSERT_EQ(results[i], (static_cast<double>(values[i]) - 0.25) / 3);
    ASSERT_EQ(remainders[i], (values[i] % 1000 - 1000) % 1000);
  }
}

TEST(Integers, HaveExactPowers) {
  EXPECT_THAT(ad::vector<int>(pow(ad::vector<int>{3, -3, 4}, 19)).to_host(),
              ElementsAre(1162261467, -1162261467, INT32_MAX));
  EXPECT_EQ(ad::vector<int64_t>(pow(3, ad::vector<int>{39})).at(0), 4052555153018976267);
  EXPECT_THAT(vector(pow(2, ad::vector<int>{-1, 100, 0})).to_host(), ElementsAre(0.5, 0x1p100, 1));
}

TEST(Integers, MeetFloatsOnADeviceWithoutDoubles) {
  const ad::context where =
      context_with([](ad::detail::device_info& info) { info.limits.has_double = false; });
  const ad::vector<int> k({3, 6}, where);
  EXPECT_THAT(vector(k / 4.0).to_host(), ElementsAre(0.75, 1.5));
  EXPECT_EQ(mean(k).get(), 4.5);
  const ad::vector<int64_t> t({1700000001, 1700000063, INT64_MIN}, where);
  EXPECT_THAT(vector(t - 1700000000.5).to_host(), ElementsAre(0.5, 62.5, -0x1p63));
  EXPECT_THAT(vector(1700000100.0 - t + (-1.7e9 + t))(ad::range(0, 2)).to_host(), Each(100));
  EXPECT_THAT(ad::vector<bool>(1700000001.5 < t).to_host(), ElementsAre(false, true, false));
  EXPECT_EQ(ad::vector<int>(pow(k, 19)).at(0), 1162261467);
}

TEST(Integers, OfOneByteNeedNoDoublesForAFloatTarget) {
  const ad::vector<std::uint8_t> pixels{51, 255};
  vector x(2);
  EXPECT_THAT(ad::explain(ad::assign(x, pixels / 255.0)), Not(testing::HasSubstr("fp64")));
  x = pixels / 255.0;
  EXPECT_THAT(x.to_host(), ElementsAre(0.2F, 1));
}

TEST(Mod, HasTheSignOfItsDivisor) {
  EXPECT_THAT(
      ad::vector<int>(mod(ad::vector<int>{7, -7, INT32_MIN, 5}, ad::vector<int>{2, 2, -1, 0}))
          .to_host(),
      ElementsAre(1, 1, 0, 0));
  EXPECT_THAT(vector(mod(vector{5.5, -5.5, 4}, -2)).to_host(), ElementsAre(-0.5, -1.5, 0));
}

TEST(Mean, OverflowsOnlyWhereItsResultDoes) {
  EXPECT_FLOAT_EQ(mean(ad::vector<int64_t>(std::vector<int64_t>(6, 1.7e18))).get(), 1.7e18);
  for (const float x : {3e38F, FLT_MIN, -INFINITY}) {
    EXPECT_EQ(mean(vector{x, x}).get(), x);
    EXPECT_EQ(vector(mean(matrix{{x, x}, {1, 2}}, ad::per_row)).at(0), x);
    EXPECT_EQ(mean(ad::vector<c64>{{x, 1}, {x, 2}}).get(), c64(x, 1.5));
  }
  EXPECT_EQ(mean(vector(std::vector(1 << 20, 0x1p127F))).get(), 0x1p127F);
}

// Each value is just past a tie, by less than a float can tell.
TEST(NarrowTypes, AreRoundedOnce) {
  constexpr double past_tie = 2049 + 0x1p-20;
  EXPECT_EQ(ad::half(past_tie), 2050);
  EXPECT_EQ(ad::half(-1e300), -INFINITY);
  EXPECT_EQ(ad::bfloat16(257 + 0x1p-30), 258);
  ad::vector<ad::half> h(2);
  h = past_tie;
  EXPECT_EQ(h.at(0), 2050);
  const ad::vector<int> k{(257 << 20) + 1, -(259 << 20) + 1};
  EXPECT_THAT(vector(cast<ad::bfloat16>(k)).to_host(), ElementsAre(258 << 20, -(258 << 20)));

  if (!ad::default_context().device().limits().has_double) return;
  const ad::vector<double> x{past_tie, -2051 + 0x1p-20, 2049, 1e300, 1e-300, 0x1p-25 + 0x1p-60};
  const auto expected = ElementsAre(2050, -2050, 2048, INFINITY, 0, 0x1p-24);
  EXPECT_THAT(vector(ad::vector<ad::half>(x)).to_host(), expected);
  EXPECT_THAT(vector(cast<ad::half>(x)).to_host(), expected);
}

}  // namespace
}  // namespace test
