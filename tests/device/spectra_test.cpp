#include <cmath>
#include <limits>

#include "support/factorization_checks.hpp"
#include "support/sandbox.hpp"
#include "support/structured_cases.hpp"

namespace test {
namespace {

using matrix = ad::matrix<float>;
using vector = ad::vector<float>;
using batch = ad::batch<float>;
using testing::ElementsAre;

testing::Matcher<std::vector<float>> are_near(std::vector<float> const& expected) {
  return testing::Pointwise(testing::FloatNear(1e-5F), expected);
}

/// Runs with the shipped profiles, so it comes first.
TEST(ShippedSpectra, HaveSmallResiduals) {
  if (!exhaustive()) GTEST_SKIP() << "only with --full";
  for (const auto type : {f32, f64, c64, c128}) {
    for (const ad::shape size : {ad::shape{170, 170}, {3, 3, 700}, {29, 29, 9}})
      expect_eigh(type, size, ad::default_context());
    for (const ad::shape size : {ad::shape{200, 170}, {70, 100}, {5000, 9}, {2, 3, 700}})
      expect_svd(type, size, ad::default_context());
  }
}

class Spectra : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    load_operations(R"(
        <operation name="gemm"><kernel template="gemm_fallback"/></operation>
        <operation name="trsm"><kernel template="trsm_cpu"/></operation>
        <operation name="gemv"><kernel template="gemv_cpu"/></operation>
        <operation name="qr"><kernel template="qr_cpu" block="4"/></operation>
        <operation name="qr_iteration"><kernel template="qr_iteration" leaf="4"/></operation>
        <operation name="secular"><kernel template="secular"/></operation>
        <operation name="condense">
          <kernel template="condense" block="4" reads_half="true" least_shared="16" unit_groups="2"/>
        </operation>)");
  }
};

TEST_F(Spectra, HaveSmallResidualsAtEverySize) {
  for (int64_t n = 2; n < 40; ++n) {
    expect_eigh(f32, {n, n}, ad::default_context());
    expect_svd(f32, {n, n}, ad::default_context());
  }
}

TEST_F(Spectra, OfAMatrixAscendAndComeFromItsLowerTriangle) {
  const matrix a{{3, NAN}, {4, -3}};
  EXPECT_THAT(eigvalsh(a).to_host(), are_near({-5, 5}));
  EXPECT_THAT(eigvalsh(hermitian(upper(trans(a)))).to_host(), are_near({-5, 5}));
  EXPECT_TRUE(holds(matrix(5 * square(eigh(a).vectors())), {{1, 4}, {4, 1}}, 1e-5));
}

TEST_F(Spectra, SeeAStructuredMatrixAsItReads) {
  if (!exhaustive()) GTEST_SKIP() << "only with --full";
  using number = std::complex<float>;
  const ad::matrix<number> a{{3, {0, 4}}, {NAN, -3}};
  const auto expect_as_a_copy = [](auto const& seen) {
    const ad::matrix<number> copy = seen;
    EXPECT_EQ(eigh(seen).vectors().to_host(), eigh(copy).vectors().to_host());
    EXPECT_EQ(svd(seen).u().to_host(), svd(copy).u().to_host());
  };
  expect_as_a_copy(hermitian(upper(a)));
  expect_as_a_copy(symmetric(upper(a)));
  expect_as_a_copy(adjoint(unit_upper(a)));
}

TEST_F(Spectra, OfAPairAreOrthonormalInItsMetric) {
  const matrix a{{2, NAN}, {-1, 2}};
  const matrix b{{2, NAN}, {1, 2}};
  const auto found = eigh(a, b);
  EXPECT_THAT(found.values().to_host(), are_near({1.0F / 3, 3}));
  EXPECT_THAT(eigvalsh(a, b).to_host(), are_near({1.0F / 3, 3}));
  EXPECT_TRUE(holds(matrix(6 * square(found.vectors())), {{1, 3}, {1, 3}}, 1e-5));
  EXPECT_THAT([&] { eigh(a, -b); }, throws<ad::numerical_error>("positive definite"));
  EXPECT_THAT([&] { eigh(a, matrix(3, 3)); }, throws<ad::shape_error>("2x2", "3x3"));
}

TEST_F(Spectra, KeepNormsInRange) {
  for (const float scale : {0x1p-126F, 0x1p-70F, 0x1p70F, 0x1p125F}) {
    const matrix a{{3 * scale, 4 * scale}, {4 * scale, -3 * scale}};
    EXPECT_FLOAT_EQ(eigvalsh(a).at(0), -5 * scale);
    EXPECT_FLOAT_EQ(svdvals(a).at(1), 5 * scale);
  }
  EXPECT_THAT(
      vector(lstsq(matrix{{0x1p-120F, 0}, {0, 0x1p-126F}, {0, 0}}, vector{0x1p-120F, 0x1p-125F, 0}))
          .to_host(),
      are_near({1, 2}));
  EXPECT_FLOAT_EQ(vector(lstsq(matrix{{1}, {1}}, vector{3e38F, 3e38F})).at(0), 3e38F);
  EXPECT_THAT(
      [] {
        svdvals(matrix{{3e38F, 0}, {3e38F, 1}});
      },
      throws<ad::numerical_error>("overflows"));
}

TEST_F(Spectra, GiveTheShortestOfTheNearestSolutions) {
  const matrix repeated{{1, 2}, {1, 2}, {1, 2}};
  EXPECT_THAT(vector(lstsq(repeated, vector{4, 5, 6})).to_host(), are_near({1, 2}));
  EXPECT_THAT(vector(lstsq(matrix{{3, 4}}, vector{25})).to_host(), are_near({3, 4}));
  EXPECT_TRUE(holds(matrix(15 * pinv(repeated)), {{1, 1, 1}, {2, 2, 2}}, 1e-5));
  EXPECT_TRUE(holds(matrix(pinv(matrix(2, 2))), {{0, 0}, {0, 0}}));
  EXPECT_EQ(rank(repeated).get(), 1);
  EXPECT_THAT([&] { lstsq(repeated, vector(2)); }, throws<ad::shape_error>("3x2"));
}

TEST_F(Spectra, OfABatchHaveAnEntryForEachMatrix) {
  const batch a(3, 2, 2, std::vector<float>{4, 0, 0, -1, 0, 2, 0, 0, 0, 0, 0, 0});
  EXPECT_THAT(svdvals(a).to_host(), are_near({4, 1, 2, 0, 0, 0}));
  EXPECT_THAT(ad::vector<std::int64_t>(rank(a)).to_host(), ElementsAre(2, 1, 0));
  EXPECT_THAT(ad::vector<std::int64_t>(rank(a, 0.5)).to_host(), ElementsAre(1, 1, 0));
  EXPECT_THAT(vector(cond(a)).to_host(), ElementsAre(4, INFINITY, INFINITY));
  EXPECT_THAT(batch(lstsq(a, matrix{{8}, {6}})).to_host(), are_near({2, -6, 3, 0, 0, 0}));
}

TEST_F(Spectra, NameTheMatrixThatIsNotFinite) {
  for (const float bad : {NAN, INFINITY}) {
    const batch a(3, 2, 2, std::vector<float>{1, 0, 0, 1, 1, bad, 0, 1, 1, 0, 0, 1});
    EXPECT_THAT([&] { svdvals(a); }, throws<ad::numerical_error>("svd: matrix 1,", "NaN or Inf"));
    EXPECT_THAT([&] { eigh(a[1]); }, throws<ad::numerical_error>("eigh: the matrix"));
  }
}

TEST_F(Spectra, OfEmptyMatricesAreEmpty) {
  EXPECT_EQ(eigh(matrix(0, 0)).values().size(), 0);
  EXPECT_EQ(svd(matrix(3, 0)).u().rows(), 3);
  EXPECT_EQ(svd(batch(0, 3, 2)).values().rows(), 2);
  EXPECT_EQ(rank(matrix(0, 3)).get(), 0);
  EXPECT_THAT(vector(lstsq(matrix(0, 2), vector(0))).to_host(), ElementsAre(0, 0));
  EXPECT_THAT([] { cond(matrix(0, 3)); }, throws<ad::shape_error>("cond", "0x3"));
  EXPECT_THAT([] { eigh(matrix(3, 2)); }, throws<ad::shape_error>("eigh", "3x2"));
}

}  // namespace
}  // namespace test
