#include <cblas-netlib.h>
#include <gmock/gmock.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cfenv>
#include <cmath>
#include <complex>
#include <span>
#include <vector>

#include "core/text.hpp"

// libblas.so.3 on the device, at the edges where netlib's testers do not go.

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
int idamax_(int const*, double const*, int const*);
}
// NOLINTEND(readability-identifier-naming)

namespace test {
namespace {

using testing::DoubleEq;
using testing::Each;
using testing::ElementsAre;
using testing::IsNan;
using doubles = std::vector<double>;
using complex = std::complex<double>;

constexpr CBLAS_LAYOUT by_rows = CblasRowMajor;
constexpr CBLAS_LAYOUT by_cols = CblasColMajor;
constexpr CBLAS_TRANSPOSE plain = CblasNoTrans;
constexpr double inf = INFINITY;

/// A host BLAS has edges of its own, and some never return from these.
class HostBlas : public testing::Test {
 protected:
  void SetUp() override { ASSERT_EQ(atidlas::core::environment("ATIDLAS_HOST_BLAS"), "off"); }
};

TEST_F(HostBlas, AZeroBetaDoesNotReadTheTarget) {
  const doubles a{1, 2, 3, 4};
  const doubles b{5, 6, 7, 8};
  doubles c(4, NAN);
  cblas_dgemm(by_rows, CblasTrans, plain, 2, 2, 2, 1, a.data(), 2, b.data(), 2, 0, c.data(), 2);
  EXPECT_THAT(c, ElementsAre(26, 30, 38, 44));
}

TEST_F(HostBlas, AZeroAlphaReadsNoFactor) {
  doubles c{3};
  cblas_daxpy(1, 0, nullptr, 1, c.data(), 1);
  cblas_dger(by_cols, 1, 1, 0, nullptr, 1, nullptr, 1, c.data(), 1);
  cblas_dgemm(by_cols, plain, plain, 1, 1, 1, 0, nullptr, 1, nullptr, 1, 2, c.data(), 1);
  EXPECT_THAT(c, ElementsAre(6));
  for (const auto routine : {cblas_dtrsm, cblas_dtrmm}) {
    c = {NAN};
    routine(by_cols, CblasLeft, CblasLower, plain, CblasNonUnit, 1, 1, 0, nullptr, 1, c.data(), 1);
    EXPECT_THAT(c, ElementsAre(0));
  }
}

TEST_F(HostBlas, AnInfReachesOnlyTheLinesOfATriangleThatHaveATermForIt) {
  for (const int n : {5, 200}) {
    const doubles ones(static_cast<std::size_t>(n) * n, 1);
    doubles b = ones;
    b.back() = inf;
    cblas_dtrmm(by_cols, CblasLeft, CblasLower, plain, CblasNonUnit, n, n, 1, ones.data(), n,
                b.data(), n);
    EXPECT_THAT(doubles(b.end() - 3, b.end()), ElementsAre(n - 2, n - 1, inf));
    b = ones;
    b.back() = inf;
    cblas_dtrmm(by_cols, CblasRight, CblasUpper, plain, CblasUnit, n, n, 1, ones.data(), n,
                b.data(), n);
    EXPECT_EQ(b.at(b.size() - 1 - n), n - 1);
  }
}

TEST_F(HostBlas, AQuickReturnReadsAndWritesNothing) {
  const complex zero;
  complex c(3, 7);
  cblas_zher(by_cols, CblasLower, 1, 0, nullptr, 1, &c, 1);
  cblas_zher2(by_cols, CblasLower, 1, &zero, nullptr, 1, nullptr, 1, &c, 1);
  cblas_zherk(by_cols, CblasLower, plain, 1, 1, 0, nullptr, 1, 1, &c, 1);
  cblas_zher2k(by_cols, CblasLower, plain, 1, 1, &zero, nullptr, 1, nullptr, 1, 1, &c, 1);
  EXPECT_EQ(c, complex(3, 7));
  cblas_zherk(by_cols, CblasLower, plain, 1, 1, 0, nullptr, 1, 2, &c, 1);
  EXPECT_EQ(c, complex(6, 0));
  doubles x{1, 5};
  cblas_dscal(2, 3, x.data(), 0);
  EXPECT_THAT(x, ElementsAre(1, 5));
  const int two = 2;
  const int none = 0;
  EXPECT_EQ(idamax_(&two, x.data(), &none), 0);
}

TEST_F(HostBlas, ScalingKeepsNanAndKeepsItInItsPart) {
  doubles x{NAN, inf, 2};
  cblas_dscal(3, 0, x.data(), 1);
  EXPECT_THAT(x, ElementsAre(IsNan(), IsNan(), 0));
  std::array z{complex(inf, 1), complex(7, 7), complex(2, 3)};
  cblas_zdscal(2, 2, z.data(), 2);
  EXPECT_THAT(z, ElementsAre(complex(inf, 2), complex(7, 7), complex(4, 6)));
}

TEST_F(HostBlas, AComplexScalarOfOneMultipliesNothing) {
  const complex one(1);
  const complex i(0, 1);
  const complex edge(inf, 0);
  complex c = edge;
  cblas_zgemm(by_cols, plain, plain, 1, 1, 1, &one, &i, 1, &one, 1, &one, &c, 1);
  EXPECT_EQ(c, complex(inf, 1));
  cblas_zgemv(by_cols, plain, 1, 1, &one, &i, 1, &one, 1, &one, &c, 1);
  EXPECT_EQ(c, complex(inf, 2));
  cblas_zsyr2k(by_cols, CblasLower, plain, 1, 1, &one, &i, 1, &one, 1, &one, &c, 1);
  EXPECT_EQ(c, complex(inf, 4));
  cblas_zscal(1, &one, &c, 1);
  EXPECT_EQ(c, complex(inf, 4));
  c = i;
  cblas_zaxpy(1, &one, &edge, 1, &c, 1);
  EXPECT_EQ(c, complex(inf, 1));
}

TEST_F(HostBlas, AHermitianUpdateScalesEachPartByItsRealScalars) {
  const complex one(1);
  const std::array a{complex(1, 0), complex(0, 1)};
  std::array c{complex(1, 9), complex(inf, 5), complex(7, 7), complex(1, 9)};
  cblas_zherk(by_cols, CblasLower, plain, 2, 1, 3, a.data(), 2, 2, c.data(), 2);
  EXPECT_THAT(c, ElementsAre(5.0, complex(inf, 13), complex(7, 7), 5.0));
  cblas_zherk(by_cols, CblasLower, plain, 2, 1, 0, nullptr, 2, 2, c.data(), 2);
  EXPECT_THAT(c, ElementsAre(10.0, complex(inf, 26), complex(7, 7), 10.0));
  cblas_zher2k(by_cols, CblasLower, plain, 2, 1, &one, a.data(), 2, a.data(), 2, 2, c.data(), 2);
  EXPECT_THAT(c, ElementsAre(22.0, complex(inf, 54), complex(7, 7), 22.0));

  const std::array huge{complex(1e200), complex(1e200)};
  c = {};
  cblas_zherk(by_cols, CblasLower, plain, 2, 1, 3, huge.data(), 2, 2, c.data(), 2);
  EXPECT_EQ(c[1], complex(inf, 0));
}

TEST_F(HostBlas, IamaxGivesTheFirstOfEqualsOrOfNans) {
  const auto from_one = [](doubles const& x) {
    const int n = static_cast<int>(x.size());
    const int step = 1;
    return idamax_(&n, x.data(), &step);
  };
  EXPECT_EQ(from_one({1, -7, 7, 7}), 2);
  EXPECT_EQ(from_one(doubles(100000, 1)), 1);
  EXPECT_EQ(from_one({0, 0, 0}), 1);
  EXPECT_EQ(from_one({}), 0);
  EXPECT_EQ(cblas_idamax(0, nullptr, 1), 0);
  for (std::size_t place = 0; place < 3; ++place) {
    doubles x{1, 9, 4};
    x[place] = NAN;
    EXPECT_EQ(cblas_idamax(3, x.data(), 1), place);
  }
  EXPECT_EQ(cblas_izamax(2, doubles{5, 0, 3, -3}.data(), 1), 1);
}

TEST_F(HostBlas, NothingOverflowsOrStallsOnTheWay) {
  EXPECT_DOUBLE_EQ(cblas_dnrm2(2, doubles{3e200, 4e200}.data(), 1), 5e200);
  EXPECT_DOUBLE_EQ(cblas_dnrm2(2, doubles{3e-310, 4e-310}.data(), 1), 5e-310);
  EXPECT_FLOAT_EQ(cblas_snrm2(2, std::array{3e30F, 4e30F}.data(), 1), 5e30F);
  EXPECT_DOUBLE_EQ(cblas_dznrm2(1, doubles{3e200, 4e200}.data(), 1), 5e200);
  EXPECT_EQ(cblas_sasum(1 << 25, std::vector<float>(1 << 25, 1).data(), 1), 33554432);
  const std::array x{0x1p25F, 1.0F, -0x1p25F};
  EXPECT_EQ(cblas_dsdot(2, x.data(), 1, x.data(), 1), 0x1p50 + 1);
  EXPECT_EQ(cblas_sdsdot(3, 0.5F, x.data(), 1, std::array{1.0F, 1.0F, 1.0F}.data(), 1), 1.5F);

  const double tiny = 1e-310;
  double b = 2e-310;
  cblas_dtrsm(by_cols, CblasLeft, CblasLower, plain, CblasNonUnit, 1, 1, 1, &tiny, 1, &b, 1);
  EXPECT_DOUBLE_EQ(b, 2e-310 / tiny);
}

TEST_F(HostBlas, RotationsAreFoundAtAnyScale) {
  for (const double unit : {1.0, 0x1p1000, 0x1p-1040}) {
    doubles v{3 * unit, -4 * unit, 0, 0};
    cblas_drotg(v.data(), &v[1], &v[2], &v[3]);
    EXPECT_THAT(v, ElementsAre(-5 * unit, DoubleEq(-1 / 0.6), DoubleEq(-0.6), DoubleEq(0.8)));
    v = {0, 3 * unit, 4 * unit, 0, 0, 0, 0};
    cblas_zrotg(v.data(), &v[2], &v[4], &v[5]);
    EXPECT_THAT(v,
                ElementsAre(0, DoubleEq(5 * unit), 4 * unit, 0, DoubleEq(0.6), 0, DoubleEq(0.8)));
  }
}

// H takes (x, y) to (r, 0), and H' D H is the old weights. Netlib's own fails where both rescale.
TEST_F(HostBlas, AModifiedRotationKeepsItsWeightedLengthsThroughRescaling) {
  for (const double d1 : {1e-20, 1e-9, 2.0, 1e9, 1e20}) {
    for (const double d2 : {3e-20, 3e-9, 3.0, 3e9, 3e20}) {
      SCOPED_TRACE(testing::Message() << d1 << ' ' << d2);
      std::array v{d1, d2, 5.0};
      std::array<double, 5> h{};
      cblas_drotmg(v.data(), &v[1], &v[2], 7, h.data());
      std::array x{5.0, 1.0, 0.0};
      std::array y{7.0, 0.0, 1.0};
      cblas_drotm(3, x.data(), 1, y.data(), 1, h.data());
      EXPECT_NEAR(x[0] / v[2], 1, 1e-14);
      EXPECT_NEAR(y[0], 0, 1e-14 * std::abs(7 * y[2]));
      EXPECT_NEAR((v[0] * x[1] * x[1] + v[1] * y[1] * y[1]) / d1, 1, 1e-14);
      EXPECT_NEAR((v[0] * x[2] * x[2] + v[1] * y[2] * y[2]) / d2, 1, 1e-14);
      EXPECT_THAT(std::span(v).first(2),
                  Each(testing::AllOf(testing::Gt(0x1p-24), testing::Lt(0x1p24))));
    }
  }
  std::array v{inf, 1.0, 1.0};
  std::array<double, 5> h{};
  cblas_drotmg(v.data(), &v[1], &v[2], 1, h.data());
  EXPECT_EQ(v[0], inf) << "no rescaling makes it finite";
}

TEST_F(HostBlas, AZeroIncrementWorksAsALoopOverTheElementsWould) {
  doubles x{1, 2, 3};
  double y = 10;
  cblas_daxpy(3, 2, x.data(), 1, &y, 0);
  EXPECT_EQ(y, 22);
  EXPECT_EQ(cblas_ddot(3, x.data(), 1, &y, 0), 132);
  EXPECT_EQ(cblas_ddot(3, &y, 0, &y, 0), 3 * 22 * 22);
  EXPECT_EQ(cblas_dnrm2(4, &y, 0), 44);
  EXPECT_EQ(cblas_dasum(4, &y, 0), 0);
  cblas_dswap(3, x.data(), 1, &y, 0);
  EXPECT_THAT(x, ElementsAre(22, 1, 2));
  EXPECT_EQ(y, 3);
  cblas_drot(3, x.data(), 1, &y, 0, 1, 1);
  EXPECT_THAT(x, ElementsAre(25, -18, -18));
  EXPECT_EQ(y, -22);
  cblas_dcopy(3, x.data(), -1, &y, 0);
  EXPECT_EQ(y, 25);
  cblas_dcopy(3, &y, 0, x.data(), 1);
  EXPECT_THAT(x, Each(25));
}

TEST_F(HostBlas, EachVectorHasItsOwnIncrement) {
  doubles a{0, 0, -9, 0};
  cblas_dsyr2(by_rows, CblasUpper, 2, 1, doubles{1, 2}.data(), 1, doubles{3, 99, 4}.data(), 2,
              a.data(), 2);
  EXPECT_THAT(a, ElementsAre(6, 10, -9, 16));
}

TEST_F(HostBlas, AnEmptyProductScalesAMatrixButNotAVector) {
  EXPECT_EQ(cblas_ddot(0, nullptr, 1, nullptr, 1), 0);
  EXPECT_EQ(cblas_dasum(-1, nullptr, 1), 0);
  doubles c(4, NAN);
  cblas_dgemm(by_cols, plain, plain, 2, 2, 0, 1, nullptr, 2, nullptr, 1, 0, c.data(), 2);
  EXPECT_THAT(c, Each(0));
  c = {3};
  cblas_dgemm(by_cols, plain, plain, 1, 1, 0, 1, nullptr, 1, nullptr, 1, 2, c.data(), 1);
  cblas_dgemv(by_cols, plain, 1, 0, 1, nullptr, 1, nullptr, 1, 2, c.data(), 1);
  EXPECT_THAT(c, ElementsAre(6));
}

TEST_F(HostBlas, MultipliesAtUnitAndRaggedSizes) {
  std::vector<std::array<int, 3>> sizes{{7, 65, 33}, {129, 63, 257}};
  constexpr std::array extents{1, 2, 67};
  for (int i = 0; i < 27; ++i)
    sizes.push_back({extents[i % 3], extents[i / 3 % 3], extents[i / 9]});
  const doubles ones(std::size_t{129} * 257, 1);
  for (auto const& [m, n, k] : sizes) {
    doubles c(static_cast<std::size_t>(m) * n, NAN);
    cblas_dgemm(by_cols, plain, plain, m, n, k, 1, ones.data(), m, ones.data(), k, 0, c.data(), m);
    EXPECT_THAT(c, Each(k)) << m << 'x' << n << 'x' << k;
  }
}

/// Columns of two pages, of which only the first may be touched.
class fenced_columns {
 public:
  explicit fenced_columns(int count) : bytes_(2 * page_ * count) {
    for (int j = 0; j < count; ++j) {
      mprotect(column(j), page_, PROT_READ | PROT_WRITE);
      std::fill_n(column(j), page_ / sizeof(double), 1);
    }
  }
  fenced_columns(fenced_columns const&) = delete;
  fenced_columns& operator=(fenced_columns const&) = delete;
  ~fenced_columns() { munmap(first_, bytes_); }

  int pitch() const { return static_cast<int>(2 * page_ / sizeof(double)); }
  double* column(std::ptrdiff_t j) const { return static_cast<double*>(first_) + j * pitch(); }

 private:
  std::size_t page_ = sysconf(_SC_PAGESIZE);
  std::size_t bytes_;
  void* first_ = mmap(nullptr, bytes_, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
};

// With a leading dimension of one less than the pitch, each column's part above the diagonal is
// behind a fence. The sizes are on both sides of where the staging changes its ways.
TEST_F(HostBlas, TouchesNeitherGapsNorTheOtherTriangle) {
  for (const int n : {5, 200}) {
    const fenced_columns a(n);
    const fenced_columns c(n);
    const int ld = a.pitch();
    const auto lower_of_c = [&] {
      doubles all;
      for (int j = 0; j < n; ++j) all.insert(all.end(), c.column(j), c.column(j) + n - j);
      return all;
    };
    cblas_dsyrk(by_cols, CblasLower, plain, n, n, 1, a.column(0), ld, 2, c.column(0), ld - 1);
    EXPECT_THAT(lower_of_c(), Each(n + 2));
    cblas_dsymm(by_rows, CblasLeft, CblasUpper, n, n, 1, a.column(0), ld - 1, a.column(0), ld, 0,
                c.column(0), ld);
    EXPECT_THAT(lower_of_c(), Each(n));
    cblas_daxpy(n, 1, a.column(0), ld, c.column(0), -ld);
    EXPECT_THAT(std::span(c.column(n - 1), 2), ElementsAre(n + 1, n));
    // The corner of the band storage is behind a fence too.
    doubles x(n, 1);
    cblas_dtbmv(by_cols, CblasUpper, plain, CblasNonUnit, n, 0, a.column(0), ld, x.data(), 1);
    cblas_dgbmv(by_cols, plain, n, 1, n - 1, 1, 1, a.column(1) - 1, ld, a.column(0), 1, 1, x.data(),
                1);
    EXPECT_THAT(x, Each(2));
  }
}

TEST_F(HostBlas, MultipliesByTheTransposeOfATallBand) {
  constexpr int m = 4096;
  const doubles ones(m, 1);
  double y = 1;
  cblas_dgbmv(by_cols, CblasTrans, m, 1, m - 1, 0, 1, ones.data(), m, ones.data(), 1, 1, &y, 1);
  EXPECT_EQ(y, m + 1);
}

TEST_F(HostBlas, LeavesTheCallersFloatingPointFlagsAsTheyWere) {
  std::feclearexcept(FE_ALL_EXCEPT);
  std::feraiseexcept(FE_DIVBYZERO);
  std::array x{3e38F, 1.0F};
  cblas_sscal(2, 3, x.data(), 1);
  EXPECT_EQ(std::fetestexcept(FE_ALL_EXCEPT), FE_DIVBYZERO);
}

}  // namespace
}  // namespace test
