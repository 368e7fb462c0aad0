#include <cmath>

#include "support/factorization_checks.hpp"
#include "support/sandbox.hpp"
#include "support/structured_cases.hpp"

namespace test {
namespace {

using matrix = ad::matrix<float>;
using testing::ElementsAre;
using testing::FloatNear;

/// Runs with the shipped profiles, so it comes first.
TEST(ShippedQr, HasSmallResiduals) {
  if (!exhaustive()) GTEST_SKIP() << "only with --full";
  for (const auto type : {f32, f64, c64, c128}) {
    for (const ad::shape size :
         {ad::shape{300, 270}, {70, 100}, {5000, 9}, {3, 3, 700}, {29, 17, 9}})
      expect_qr(type, size, ad::default_context());
  }
}

class Qr : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    load_operations(R"(
        <operation name="gemm"><kernel template="gemm_fallback"/></operation>
        <operation name="trsv"><kernel template="trsv_cpu"/></operation>
        <operation name="gemv"><kernel template="gemv_cpu"/></operation>
        <operation name="qr"><kernel template="qr_cpu" block="4" vector_width="2"/></operation>)");
  }
};

TEST_F(Qr, HasSmallResidualsAtAnyShape) {
  for (const ad::shape size : {ad::shape{4, 4}, {23, 14}, {6, 19}, {262, 260}})
    expect_qr(f32, size, ad::default_context());
}

TEST_F(Qr, OfAZeroColumnIsStillOrthonormal) {
  const auto found = qr(matrix{{0, 0}, {0, 3}, {0, 4}});
  EXPECT_TRUE(holds(found.r(), {{0, 0}, {0, -5}}));
  EXPECT_TRUE(holds(found.q(), {{1, 0}, {0, -0.6}, {0, -0.8}}, 1e-6));
}

TEST_F(Qr, KeepsNormsInRange) {
  for (const float scale : {0x1p-126F, 0x1p-70F, 0x1p70F, 0x1p125F}) {
    const auto found = qr(matrix{{3 * scale, 0}, {4 * scale, 0}, {0, 1}});
    EXPECT_EQ(found.r().at(0, 0), -5 * scale);
    EXPECT_TRUE(holds(found.q(), {{-0.6, 0}, {-0.8, 0}, {0, -1}}, 1e-6)) << scale;
  }
}

TEST_F(Qr, FitsALine) {
  const matrix a{{1, 0}, {1, 1}, {1, 2}, {1, 3}};
  const ad::vector<float> fit = qr(a).solve(ad::vector<float>{2, 2, 4, 8});
  EXPECT_THAT(fit.to_host(), ElementsAre(FloatNear(1, 1e-5), FloatNear(2, 1e-5)));
}

TEST_F(Qr, TakesEmptyMatricesAndRefusesWhatItCannotSolve) {
  EXPECT_EQ(qr(matrix(3, 0)).q().rows(), 3);
  EXPECT_EQ(qr(matrix(0, 3)).r().cols(), 3);
  EXPECT_EQ(qr(ad::batch<float>(0, 3, 2)).q().count(), 0);
  EXPECT_THAT([] { qr(matrix(2, 3)).solve(matrix(2, 1)); },
              throws<ad::shape_error>("2x3", "more columns"));
  EXPECT_THAT([] { qr(matrix(3, 2)).solve(matrix(2, 1)); }, throws<ad::shape_error>("3x2", "2x1"));
}

}  // namespace
}  // namespace test
