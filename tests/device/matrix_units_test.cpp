#include <cmath>
#include <map>
#include <random>

#include "support/product_check.hpp"
#include "support/sampling.hpp"
#include "support/sandbox.hpp"
#include "support/structured_cases.hpp"

// The kernels for tensor cores, on a device that has them.

namespace test {
namespace {

using ad::precision;
using testing::HasSubstr;

/// With few compute units, even a small product gives each work-group several blocks.
ad::context const& in_precision(precision allowed, bool has_few_units = false) {
  static const ad::context few = context_with([](auto& info) { info.limits.compute_units = 3; });
  ad::context const& where = has_few_units ? few : ad::default_context();
  where.set_precision(allowed);
  return where;
}

struct variant {
  std::string name;
  kernels with;
  int64_t least_target;
  bool takes_doubles;
  bool takes_floats;
};

std::ostream& operator<<(std::ostream& out, variant const& v) { return out << v.name; }

std::vector<variant> variants() {
  const ad::gemm_mma::parameters mma{64, 32, 32, 32, 16, 3, false, 8, 2};
  const ad::gemm_mma::parameters wide{32, 64, 16, 16, 32, 2, true, 4};
  const ad::gemm_wgmma::parameters wgmma{128, 128, 3, 8, 2};
  std::vector<variant> all{
      {"mma", forced(mma), 80, true, true},
      {"sliced_mma", forced(splitting(wide)), 90, true, true},
      {"wgmma", forced(wgmma), 90, false, true},
      {"sliced_wgmma", forced(ad::gemm_wgmma::parameters{.split_depth = 8}), 90, false, true},
      {"widest_wgmma", forced(ad::gemm_wgmma::parameters{256, 128, 4, 4}), 90, false, false},
      {"profile", {}, 80, true, true}};
  const auto fits = [](ad::gemm_mma::parameters const& p) {
    return p.block_depth >= 16 && p.tile_rows * p.tile_cols <= 1024 &&
           p.block_rows * p.block_cols <= 4096 &&
           (p.block_rows + p.block_cols + 8) * (p.block_depth + 4) * p.stages <= 12000;
  };
  for (auto const& p : sample_valid<ad::gemm_mma>(exhaustive() ? 8 : 0, 5, fits))
    all.push_back({fmt::format("sample{}", all.size()), forced(p), 90, true, true});
  return all;
}

class Units : public testing::TestWithParam<variant> {  // NOLINT(readability-identifier-naming)
 protected:
  void SetUp() override {
    const int64_t target = ad::default_context().device().limits().ptx_target;
    if (target < GetParam().least_target || (!GetParam().takes_doubles && target != 90))
      GTEST_SKIP() << "the device lacks these units";
  }

  static auto runner() {
    return [](auto const& s) { GetParam().with.run(s); };
  }

  template <class T>
  static void expect_every_layout(precision allowed = precision::ieee) {
    ad::context const& where = in_precision(allowed);
    constexpr arrangement down{.padding = 8};
    constexpr arrangement across{.order = ad::layout::row_major, .padding = 8};
    for (const product_layout how : {product_layout{down, down, down},
                                     {across, across, down},
                                     {down, across, down},
                                     {down, across, across}}) {
      for (const ad::problem_size size : {ad::problem_size{8, 8, 8}, {264, 72, 328}, {40, 520, 24}})
        EXPECT_TRUE(multiplies<T>(size, how, where, runner()));
    }
    for (const product_layout how :
         {product_layout{shifted, shifted, shifted}, {strided, backwards, strided}}) {
      for (const ad::problem_size size :
           {ad::problem_size{3, 3, 1}, {129, 63, 257}, {7, 65, 33}, {5, 3, 0}})
        EXPECT_TRUE(multiplies<T>(size, how, where, runner()));
    }
    EXPECT_TRUE(
        multiplies<T>({264, 264, 200}, {down, down, down}, in_precision(allowed, true), runner()));
  }

  static host_matrix multiplied(host_matrix const& a, host_matrix const& b, precision allowed) {
    ad::context const& where = in_precision(allowed);
    ad::matrix<float> c(a.rows(), b.cols(), where);
    (allowed == precision::ieee ? kernels{} : GetParam().with)
        .run(assign(c, a.as_matrix<float>(where) * b.as_matrix<float>(where)));
    const std::vector<float> values = c.to_host();
    return {c.rows(), c.cols(), [&](int64_t i, int64_t j) { return values[i + j * c.rows()]; }};
  }

  /// Checks the documented bound, with room for `roundings` of the sum.
  static void expect_accurate(host_matrix const& a, host_matrix const& b, double roundings = 16) {
    const auto magnitudes = [](host_matrix const& x) {
      return host_matrix(x.rows(), x.cols(),
                         [&](int64_t i, int64_t j) { return std::abs(x(i, j)); });
    };
    const host_matrix exact = product(a, b);
    const host_matrix scale = product(magnitudes(a), magnitudes(b));
    for (auto const& [allowed, each_term] :
         {std::pair{precision::split, 3 * 0x1p-22}, {precision::tf32, 0x1p-10}}) {
      const host_matrix c = multiplied(a, b, allowed);
      // Without the split, all of a sum is left to the units. On such data they lose an eighth of
      // the worst.
      const double sum = allowed == precision::split ? roundings * 0x1p-24
                                                     : static_cast<double>(a.cols()) * 0x1p-26;
      double worst = 0;
      for (int64_t at = 0; at < c.rows() * c.cols(); ++at) {
        const int64_t i = at % c.rows();
        const int64_t j = at / c.rows();
        const double error = std::abs(c(i, j) - exact(i, j)) / scale(i, j);
        worst = std::isnan(error) ? INFINITY : std::max(worst, error);
      }
      EXPECT_LE(worst, each_term + sum) << "in precision " << static_cast<int>(allowed);
    }
  }
};

/// Floats from 1/2 to 1 in magnitude, times 2 to `exponent(i, j)`.
template <class Exponent>
host_matrix floats(int64_t rows, int64_t cols, bool has_signs, Exponent exponent) {
  std::mt19937 random(rows);
  return {rows, cols, [&](int64_t i, int64_t j) {
            const float value = std::uniform_real_distribution(0.5F, 1.0F)(random);
            return std::ldexp(has_signs && random() % 2 == 0 ? -value : value,
                              static_cast<int>(exponent(i, j)));
          }};
}

auto always(int exponent) {
  return [=](int64_t, int64_t) { return exponent; };
}

TEST_P(Units, MultiplyHalves) { expect_every_layout<ad::half>(); }

TEST_P(Units, MultiplyBfloats) { expect_every_layout<ad::bfloat16>(); }

TEST_P(Units, MultiplyFloatsInTf32) { expect_every_layout<float>(precision::tf32); }

TEST_P(Units, MultiplyFloatsInTwoParts) {
  if (GetParam().takes_floats) expect_every_layout<float>(precision::split);
}

TEST_P(Units, MultiplyDoubles) {
  if (GetParam().takes_doubles) expect_every_layout<double>();
}

TEST_P(Units, MultiplyComplexDoubles) {
  if (!GetParam().takes_doubles) return;
  const int64_t target = ad::default_context().device().limits().ptx_target;
  if (GetParam().name != "profile" && target != 80 && target != 90)
    GTEST_SKIP() << "these blocks need the local memory of an A100 or an H100";
  const complex_matrix a = small_complex(131, 70, 1);
  const complex_matrix b = small_complex(131, 45, 2);
  const auto on_a = a.as_matrix<double>();
  ad::matrix<std::complex<double>> c(70, 45);
  runner()(assign(c, adjoint(on_a) * b.as_matrix<double>()));
  EXPECT_TRUE(holds(c, product(adjoint_of(a), b)));
  runner()(
      assign(c, adjoint_of(a).as_matrix<double>() * adjoint(adjoint_of(b).as_matrix<float>())));
  EXPECT_TRUE(holds(c, product(adjoint_of(a), b)));
}

TEST_P(Units, TakeStructuredFactorsAndTargets) {
  if (!GetParam().takes_floats) return;
  kernels with = GetParam().with;
  ad::context const& where = in_precision(precision::split);
  with.where = [=] { return where; };
  const std::vector<int64_t> sizes{17, 68, 260};
  expect_multiplies({f32, {part::triangle}, meets::on_left, by_cols, with, sizes});
  expect_multiplies({GetParam().takes_doubles ? c128 : f32,
                     {part::hermitian},
                     meets::on_right,
                     by_rows,
                     with,
                     sizes});

  const host_matrix a = small_integers(300, 90, 1);
  const host_matrix square = product(a, transposed(a));
  const auto on_a = a.as_matrix<float>(where);
  ad::matrix<float> c(300, 300, std::vector<float>(90000, 7), where);
  with.run(assign(lower(c), on_a * trans(on_a) + c));
  EXPECT_TRUE(
      holds(c, {300, 300, [&](int64_t i, int64_t j) { return i < j ? 7 : square(i, j) + 7; }}));
}

TEST_P(Units, TakeBatchesAndCustomFunctions) {
  static const auto shifted_up =
      ad::define_function<float(float)>("shifted_up", {"x"}, "return x + 1;");
  ad::context const& where = in_precision(precision::tf32);
  ad::batch<float> a(3, 72, 136, where);
  ad::batch<float> b(3, 136, 80, where);
  ad::batch<float> c(3, 72, 80, where);
  for (int at = 0; at < 3; ++at) {
    a[at] = small_integers(72, 136, at).as_matrix<float>(where);
    b[at] = small_integers(136, 80, at + 9).as_matrix<float>(where);
  }
  const auto expect_products = [&](auto const& left, auto const& right) {
    runner()(assign(c, shifted_up(left * right)));
    for (int at = 0; at < 3; ++at) {
      EXPECT_TRUE(holds(ad::matrix<float>(c[at] - 1),
                        product(small_integers(72, 136, at), small_integers(136, 80, at + 9))));
    }
  };
  expect_products(a, b);
  expect_products(ad::batch<ad::half>(a * 1), ad::batch<ad::half>(b * 1));
}

TEST_P(Units, CallCustomFunctionsOnlyOnTheResult) {
  // Past the edges the sums are zeros, on which this would take minutes.
  static const auto doublings = ad::define_function<float(float)>(
      "doublings", {"x"}, "uint n = 0; for (; x < 64 && n < UINT_MAX; x *= 2) ++n; return n;");
  ad::context const& where = in_precision(precision::tf32);
  const ad::matrix<float> ones(ad::constant<float>(17, 16, 1), where);
  ad::matrix<float> c(17, 17, where);
  runner()(assign(c, doublings(ones * trans(ones))));
  EXPECT_THAT(c.to_host(), testing::Each(2));
}

TEST_P(Units, KeepFloatsAccurateAtAnyMagnitude) {
  if (!GetParam().takes_floats) return;
  for (const bool has_signs : {true, false}) {
    for (auto const& [left, right] :
         {std::pair{0, 0}, {40, -45}, {-47, -46}, {120, -120}, {60, 59}, {-60, -55}}) {
      SCOPED_TRACE(fmt::format("2^{} by 2^{}", left, right));
      expect_accurate(floats(70, 200, has_signs, always(left)),
                      floats(200, 130, has_signs, always(right)));
    }
  }
  // The small terms of each factor meet the large ones of the other.
  for (const int range : {14, 28, 29, 40, 120}) {
    SCOPED_TRACE(fmt::format("a range of 2^{}", range));
    expect_accurate(
        floats(70, 200, true, [=](int64_t, int64_t j) { return j % 2 * range - range / 2; }),
        floats(200, 130, true, [=](int64_t i, int64_t) { return range / 2 - i % 2 * range; }));
  }
  expect_accurate(floats(200, 90, true, [](int64_t i, int64_t) { return i / 2 - 60; }),
                  floats(90, 200, true, [](int64_t, int64_t j) { return 55 - j / 2; }));
}

TEST_P(Units, KeepLongSumsAccurate) {
  if (!GetParam().takes_floats) return;
  // The errors of rounding to nearest grow as the root of their number.
  expect_accurate(floats(9, 500000, false, always(0)), floats(500000, 9, false, always(0)),
                  std::sqrt(500000));
}

TEST_P(Units, LoseNoMoreThanTheyMayOfTermsFarBelowTheSum) {
  if (!GetParam().takes_floats) return;
  constexpr int64_t k = 500000;
  constexpr double small = 0.6875 * 0x1p-12;
  const host_matrix a(9, k, [](int64_t, int64_t term) { return term == 0 ? 1 : small; });
  const double exact = 1 + (k - 1) * small * small;
  EXPECT_NEAR(multiplied(a, transposed(a), precision::tf32)(0, 0), exact, k * 0x1p-23 * exact);
}

TEST_P(Units, TakeOperandsThatNeedWideIndices) {
  constexpr int64_t far = int64_t{1} << 30;
  constexpr int64_t side = 200;
  ad::context const& where = in_precision(precision::split);
  const ad::vector<ad::half> all(2 * far + side * side, where);
  auto a = ad::wrap<ad::half>(where, all.buffer(), 2 * far, side, side, 1, side);
  auto b = ad::wrap<ad::half>(where, all.buffer(), 0, side, side, 1, far / 128);
  const host_matrix left = small_integers(side, side, 1);
  const host_matrix right = small_integers(side, side, 2);
  a = left.as_matrix<float>(where);
  b = right.as_matrix<float>(where);
  ad::matrix<float> c(side, side, where);
  runner()(assign(c, a * b));
  EXPECT_TRUE(holds(c, product(left, right)));
  if (!GetParam().takes_floats) return;
  runner()(assign(c, a * right.as_matrix<float>(where)));
  EXPECT_TRUE(holds(c, product(left, right)));
}

TEST_P(Units, GiveInfAndNaNWhereIeeeDoes) {
  if (!GetParam().takes_floats) return;
  const auto spoilt = [](host_matrix const& x,
                         std::map<std::pair<int64_t, int64_t>, double> const& changes) {
    return host_matrix(x.rows(), x.cols(), [&](int64_t i, int64_t j) {
      return changes.contains({i, j}) ? changes.at({i, j}) : x(i, j);
    });
  };
  const host_matrix a = spoilt(small_integers(330, 100, 1),
                               {{{3, 5}, INFINITY}, {{70, 99}, NAN}, {{200, 7}, 0x1p127}});
  const host_matrix b = spoilt(small_integers(100, 200, 2), {{{5, 1}, 0}, {{50, 199}, -HUGE_VAL}});
  const host_matrix expected = multiplied(a, b, precision::ieee);
  EXPECT_TRUE(std::isnan(expected(3, 1)));
  EXPECT_TRUE(same(multiplied(a, b, precision::split), expected));
  EXPECT_TRUE(same(multiplied(a, b, precision::tf32), expected));
}

INSTANTIATE_TEST_SUITE_P(Each, Units, testing::ValuesIn(variants()),
                         testing::PrintToStringParamName());

TEST(ShippedUnits, ServeLargeProductsButIeeeFloats) {
  if (ad::default_context().device().limits().ptx_target < 80) GTEST_SKIP() << "no tensor cores";
  const auto plan = []<class T>(T, precision allowed) {
    ad::context const& where = in_precision(allowed);
    const ad::matrix<T> a(2048, 2048, where);
    ad::matrix<T> c(2048, 2048, where);
    return explain(assign(c, a * a));
  };
  EXPECT_THAT(plan(ad::half{}, precision::ieee), HasSubstr("mma\""));
  EXPECT_THAT(plan(double{}, precision::ieee), HasSubstr("mma\""));
  EXPECT_THAT(plan(float{}, precision::split), HasSubstr("mma\""));
  EXPECT_THAT(plan(float{}, precision::ieee), testing::Not(HasSubstr("mma")));
}

TEST(ShippedUnits, ServeLargeSolvesOfDoubles) {
  if (ad::default_context().device().limits().ptx_target != 90) GTEST_SKIP() << "not sm_90";
  const ad::matrix<double> t(2048, 2048);
  ad::matrix<double> b(2048, 2048);
  EXPECT_THAT(explain(assign(b, solve(lower(t), b))), HasSubstr("trsm_mma"));
}

}  // namespace
}  // namespace test
