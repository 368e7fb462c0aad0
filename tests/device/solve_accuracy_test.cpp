#include <cmath>
#include <limits>
#include <random>

#include "support/sandbox.hpp"
#include "support/structured_cases.hpp"

namespace test {
namespace {

using store = ad::triangle_store;

/// A lower triangle, through each template.
cases variants(ad::element_type type) {
  const form t{part::triangle};
  cases all{{type, t, meets::on_left, by_cols, forced(small_trsm(store::buffer))},
            {type, t, meets::on_left, by_cols, forced(small_trsm_cpu)},
            {type, t, meets::vector, by_cols, forced(small_trsv_cpu)},
            {type, t, meets::vector, by_cols, forced(small_trsv)}};
  // trsv is trsm's generator with one column, and is slow to compile.
  if (!exhaustive() && type != f32) all.pop_back();
  if (type == f64) all.push_back({type, t, meets::on_left, by_cols, forced(small_trsm_mma)});
  if (!exhaustive()) return all;
  all.insert(all.end(), {{type, t, meets::on_left, by_cols, forced(small_trsm(store::none, true))},
                         {type, t, meets::on_left, by_cols, forced(small_trsm(store::image))},
                         {type, t, meets::on_left},
                         {type, t, meets::vector}});
  return all;
}

int64_t cols_of(structured_case const& c) { return c.side == meets::vector ? 1 : 5; }

template <class T>
complex_matrix rounded(complex_matrix const& a) {
  return tabulated(a.re.rows(), a.re.cols(),
                   [&](int64_t i, int64_t j) { return narrowed<T>(at(a, i, j)); });
}

/// As the reference BLAS solves, in `T`.
template <class T>
complex_matrix substituted(complex_matrix const& t, complex_matrix const& b) {
  std::vector<T> x(t.re.rows());
  return tabulated(b.re.rows(), b.re.cols(), [&](int64_t i, int64_t j) {
    T rest = narrowed<T>(at(b, i, j));
    for (int64_t l = 0; l < i; ++l) rest -= narrowed<T>(at(t, i, l)) * x[l];
    return x[i] = rest / narrowed<T>(at(t, i, i));
  });
}

/// The greatest of |b - T x| / (|T| |x| + |b|); NaN if any is.
double backward_error(complex_matrix const& t, complex_matrix const& x, complex_matrix const& b) {
  using wide = std::complex<long double>;
  long double worst = 0;
  for (int64_t j = 0; j < b.re.cols(); ++j) {
    for (int64_t i = 0; i < b.re.rows(); ++i) {
      wide residual = at(b, i, j);
      long double scale = std::abs(residual);
      for (int64_t l = 0; l <= i; ++l) {
        const wide term = wide(at(t, i, l)) * wide(at(x, l, j));
        residual -= term;
        scale += std::abs(term);
      }
      if (!std::isfinite(scale)) return NAN;
      if (scale > 0) worst = std::max(worst, std::abs(residual) / scale);
    }
  }
  return static_cast<double>(worst);
}

/// Kahan's, a random one, and that with its rows, its columns and both scaled by up to 2^20.
std::vector<complex_matrix> hard_triangles(int64_t n, std::mt19937& random) {
  std::normal_distribution<double> normal;
  const auto triangle = [&](auto element) {
    return tabulated(n, n, [&](int64_t i, int64_t j) { return j > i ? number() : element(i, j); });
  };
  const complex_matrix plain = triangle([&](int64_t, int64_t) {
    return number{normal(random), normal(random)};
  });
  std::vector<double> scales(2 * n);
  for (double& scale : scales) scale = std::exp2(static_cast<double>(random() % 401) / 10 - 20);
  return {
      triangle([](int64_t i, int64_t j) -> number {
        return std::pow(std::sin(0.6), j) * (i == j ? 1 : -std::cos(0.6));
      }),
      plain, triangle([&](int64_t i, int64_t j) { return scales[i] * at(plain, i, j); }),
      triangle([&](int64_t i, int64_t j) { return at(plain, i, j) * scales[j]; }),
      triangle([&](int64_t i, int64_t j) { return scales[i] * at(plain, i, j) * scales[n + j]; })};
}

template <class T>
void expect_stable(structured_case const& c) {
  using real = decltype(std::abs(T{}));
  constexpr int64_t n = sizeof(real) == 4 ? 43 : 139;
  // What an inverted block of up to 128 rows, or of 8, is allowed, and one rounding to see it.
  const double allowed = (c.with.given ? 4 : 13) * std::numeric_limits<real>::epsilon();
  std::mt19937 random(1);
  std::uniform_real_distribution<double> uniform(-1, 1);
  for (int kind = 0; complex_matrix const& exact : hard_triangles(n, random)) {
    const complex_matrix t = rounded<T>(exact);
    const complex_matrix any =
        rounded<T>(tabulated(n, cols_of(c), [&](int64_t, int64_t) { return uniform(random); }));
    // A small solution is the one that an inverse loses, to cancellation.
    for (complex_matrix const& b : {rounded<T>(product(t, any)), any}) {
      const double reference = backward_error(t, substituted<T>(t, b), b);
      if (std::isnan(reference)) continue;
      EXPECT_LE(backward_error(t, solved(c, t, b), b), reference + allowed) << "triangle " << kind;
    }
    ++kind;
  }
}

class HardSolve : public testing::TestWithParam<structured_case> {
 protected:
  void SetUp() override {
    if (lacks_units_for(GetParam().with)) GTEST_SKIP() << "no tensor cores";
  }
};

TEST_P(HardSolve, HasTheBackwardErrorOfSubstitution) {
  with_type(GetParam().type, []<class T>(T) { expect_stable<T>(GetParam()); });
}

TEST_P(HardSolve, IsExactWhereTheInverseOfABlockOverflows) {
  structured_case const& c = GetParam();
  const complex_matrix t = tabulated(67, 67, [](int64_t i, int64_t j) {
    return i == j + 1 ? -0x1p20 : static_cast<double>(i == j);
  });
  const complex_matrix x = small_numbers(c.type, 67, cols_of(c), 1);
  EXPECT_TRUE(same(solved(c, t, product(t, x)), x));
}

TEST_P(HardSolve, DividesByADiagonalThatHasNoReciprocal) {
  structured_case const& c = GetParam();
  if (ad::detail::real_part(c.type) != f64) GTEST_SKIP() << "float denormals are optional";
  for (const int64_t n : {exhaustive() ? 1 : 2, 19}) {
    const complex_matrix t =
        tabulated(n, n, [](int64_t i, int64_t j) { return i == j ? 1e-310 : 0; });
    EXPECT_TRUE(
        same(solved(c, t, filled(n, cols_of(c), 2e-310)).re, filled(n, cols_of(c), 2).re, 1e-13));
  }
}

TEST_P(HardSolve, KeepsNanInItsColumnAndOutOfEarlierRows) {
  structured_case const& c = GetParam();
  const complex_matrix t = exact_triangle(c.type, c.a, 21);
  const complex_matrix x = small_numbers(c.type, 21, cols_of(c), 1);
  const complex_matrix b = product(t, x);
  const int64_t col = cols_of(c) / 2;
  for (const int64_t row : {0, 5, 8, 15, 20}) {
    const complex_matrix result = solved(c, t, tabulated(21, cols_of(c), [&](int64_t i, int64_t j) {
                                           return i == row && j == col ? NAN : at(b, i, j);
                                         }));
    const host_matrix expected(21, cols_of(c), [&](int64_t i, int64_t j) {
      return i >= row && j == col ? NAN : x.re(i, j);
    });
    EXPECT_TRUE(same(result.re, expected)) << "from row " << row;
  }
}

TEST_P(HardSolve, DoesNotTestForSingularity) {
  structured_case const& c = GetParam();
  const complex_matrix t =
      tabulated(13, 13, [](int64_t i, int64_t j) { return i == j && i != 11 ? 2 : 0; });
  const complex_matrix x = solved(c, t, filled(13, cols_of(c), 6));
  for (int64_t i = 0; i < 11; ++i) EXPECT_EQ(x.re(i), 3);
  EXPECT_FALSE(std::isfinite(x.re(11)));
}

cases hard_cases() {
  cases all;
  for (const auto type : exhaustive() ? std::vector{f32, f64, c64, c128} : std::vector{f32, f64}) {
    append(all, variants(type));
  }
  return all;
}
INSTANTIATE_TEST_SUITE_P(Templates, HardSolve, testing::ValuesIn(hard_cases()));

}  // namespace
}  // namespace test
