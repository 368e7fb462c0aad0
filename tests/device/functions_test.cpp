#include <cmath>
#include <limits>
#include <numbers>

#include "support/devices.hpp"
#include "support/host_matrix.hpp"

namespace test {
namespace {

constexpr double nan = std::numeric_limits<double>::quiet_NaN();
constexpr double inf = std::numeric_limits<double>::infinity();

/// 37 values, so that the special ones meet both the vector path and the scalar one at the end.
host_matrix arguments(int shift) {
  const std::vector<double> cycle{0.5, -1.25, nan, 0, inf, 3, -inf};
  return {37, 1, [&](int64_t i, int64_t) { return cycle.at((i + shift * (i / 7)) % 7); }};
}

template <class T>
class Functions : public testing::Test {
 protected:
  /// Several functions share a kernel, each chosen by `pick`, since compiling takes the time.
  template <class Device, class Host>
  void expect_like_host(int count, Device on_device, Host on_host,
                        host_matrix const& x = arguments(0), host_matrix const& y = arguments(1)) {
    for (int which = 0; which < count; ++which) {
      const auto pick = [&](auto const&... options) {
        return [&]<int... I>(std::integer_sequence<int, I...>) {
          return (ad::where(ad::constant<bool>(x.rows(), I == which), options, T{0}) + ...);
        }(std::make_integer_sequence<int, sizeof...(options)>());
      };
      const ad::vector<T> result = on_device(pick, x.as_vector<T>(), y.as_vector<T>());
      const host_matrix expected(x.rows(), 1, [&](int64_t i, int64_t) -> double {
        return static_cast<T>(on_host(x(i), y(i)).at(which));
      });
      // OpenCL allows the loosest of these functions 16 ulp.
      EXPECT_TRUE(holds(result, expected, 16 * std::numeric_limits<T>::epsilon()))
          << "function " << which;
    }
  }

  void expect_analysis_like_host(host_matrix const& xs, host_matrix const& ys) {
    expect_like_host(
        15,
        [](auto pick, auto const& x, auto const& y) {
          return pick(abs(x), floor(x), ceil(x), sqrt(x), pow(x, y), exp(x), expm1(x), log(x),
                      log1p(x), sin(x), cos(x), tan(x), tanh(x), erf(x), sigmoid(x));
        },
        [](double x, double y) {
          return std::vector{std::abs(x),    std::floor(x), std::ceil(x),          std::sqrt(x),
                             std::pow(x, y), std::exp(x),   std::expm1(x),         std::log(x),
                             std::log1p(x),  std::sin(x),   std::cos(x),           std::tan(x),
                             std::tanh(x),   std::erf(x),   1 / (1 + std::exp(-x))};
        },
        xs, ys);
  }
};
using element_types = testing::Types<float, double>;
TYPED_TEST_SUITE(Functions, element_types, );

TYPED_TEST(Functions, OfAnalysisMatchTheHosts) {
  this->expect_analysis_like_host(arguments(0), arguments(1));
}

TYPED_TEST(Functions, OfArithmeticFollowIeeeAndPropagateNan) {
  this->expect_like_host(
      10,
      [](auto pick, auto const& x, auto const& y) {
        return pick(x + y, x - y, x % y, x / y, -x, 0 * x, maximum(x, y), minimum(x, y),
                    clamp(x, -1, 2), gelu(x));
      },
      [](double x, double y) {
        const bool unordered = std::isunordered(x, y);
        return std::vector{x + y,
                           x - y,
                           x * y,
                           x / y,
                           -x,
                           0 * x,
                           unordered ? nan : std::max(x, y),
                           unordered ? nan : std::min(x, y),
                           std::isnan(x) ? nan : std::clamp(x, -1.0, 2.0),
                           x * std::erfc(-x / std::numbers::sqrt2) / 2};
      });
}

TEST(Gelu, OfFloatsIsAccurateThroughoutAndKeepsItsNegativeTail) {
  std::vector<float> points{1e-30F, -1e-30F, 1e4F, -1e4F, 1e20F, -1e20F, 3e38F, -3e38F};
  for (int step = -8192; step <= 8192; ++step) points.push_back(static_cast<float>(step) / 512);
  const std::vector<float> values = ad::vector<float>(gelu(ad::vector<float>(points))).to_host();
  constexpr double epsilon = std::numeric_limits<float>::epsilon();
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double x = points[i];
    const double exact = x * std::erfc(-x / std::numbers::sqrt2) / 2;
    ASSERT_NEAR(values[i], exact, 2 * epsilon * std::abs(x)) << "at " << x;
    ASSERT_NEAR(values[i], exact, x < -5 ? 1e-9 : 1e-3 * std::abs(exact)) << "at " << x;
  }
}

TYPED_TEST(Functions, MasksCountAsZeroAndOne) {
  this->expect_like_host(
      11,
      [](auto pick, auto const& x, auto const& y) {
        return pick(x == y, x != y, x<y, x <= y, x> y, x >= y, !x, x && y, x > 0 || y < 0,
                    (x > 0) == (y > 0), where(x > 0, y > 0, true));
      },
      [](double x, double y) {
        return std::vector<bool>{
            x == y,           x != y,         x<y, x <= y, x> y,  x >= y,           x == 0,
            x != 0 && y != 0, x > 0 || y < 0, (x > 0) == (y > 0), !(x > 0) || y > 0};
      });
}

TYPED_TEST(Functions, AreNotSwayedByAnExtremeNeighbour) {
  const std::vector<double> cycle{0x1p-10, 0x1p24, 0x1p-70, inf, 0.75, -0x1p100, 0x1p-10, nan};
  const host_matrix x(32, 1, [&](int64_t i, int64_t) { return cycle.at(i % 8); });
  this->expect_analysis_like_host(x, x);
}

TEST(Integers, DivideTowardsZeroAndNeverTrap) {
  const auto i = ad::row_index(19);
  const ad::vector<double> quotients = 7 / (i - 9) + abs(i - 9) % maximum(i, 3);
  EXPECT_TRUE(holds(quotients, {19, 1, [](int64_t at, int64_t) {
                                  return static_cast<double>((at == 9 ? 0 : 7 / (at - 9)) +
                                                             std::abs(at - 9) *
                                                                 std::max<int64_t>(at, 3));
                                }}));
}

TEST(Casts, ToIntegersTruncateAndSaturate) {
  const ad::vector<double> x{1.9, -1.9, 1e30, nan};
  EXPECT_THAT(ad::vector<double>(ad::cast<std::int32_t>(x)).to_host(),
              testing::ElementsAre(1, -1, 2147483647, 0));
}

TEST(Promotion, GoesToTheWiderTypeAndHostScalarsFollowTheArray) {
  const ad::vector<float> single{1, 2};
  const ad::vector<double> twice{1e-10, 0};
  static_assert(std::is_same_v<decltype(0.5 * single)::value_type, float>);
  static_assert(std::is_same_v<decltype(single + twice)::value_type, double>);
  static_assert(std::is_same_v<decltype(ad::row_index(2) + 1)::value_type, int64_t>);
  static_assert(std::is_same_v<decltype(ad::row_index(2) * 0.5)::value_type, float>);
  static_assert(std::is_same_v<decltype((single > 0) + (single > 1))::value_type, std::int32_t>);
  EXPECT_THAT(ad::vector<double>(single + 0.1 * twice).to_host(),
              testing::ElementsAre(testing::DoubleEq(1 + 1e-11), 2));

  const ad::matrix<float> a{{1, 1}};
  EXPECT_EQ(ad::vector<double>(a * ad::vector<double>{1, 1e-10}).at(0), 1 + 1e-10);
}

}  // namespace
}  // namespace test
