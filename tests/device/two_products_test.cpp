#include <gmock/gmock.h>

#include <atidlas/atidlas.hpp>

#include "support/devices.hpp"
#include "support/host_matrix.hpp"

// The same formulas with the middle stored are the reference. Python's tests have the edge cases.

namespace test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using floats = ad::matrix<float>;

constexpr int64_t length = 1031;
constexpr int64_t width = 12;

floats noise(std::uint64_t seed) { return ad::random_normal<float>(length, width, seed); }

auto weights(floats const& q, floats const& k) {
  const auto is_past = ad::col_index(length, length) <= ad::row_index(length, length);
  return softmax(where(is_past, q * trans(k) * 0.25F, -INFINITY), ad::per_row);
}

float distance(floats const& a, floats const& b) { return max(abs(a - b)).get(); }

TEST(TwoProducts, OfAttentionAreOneKernelWithTheWorkAfterThem) {
  const floats q = noise(1);
  const floats k = noise(2);
  const floats v = noise(3);
  floats result = noise(4);
  const floats expected = result + floats(weights(q, k)) * v;
  const auto statement = assign(result, result + weights(q, k) * v);
  EXPECT_THAT(explain(statement), testing::AllOf(StartsWith("1 kernel"), HasSubstr("skips")));
  run(statement);
  EXPECT_LT(distance(result, expected), 1e-5);
}

TEST(TwoProducts, MayOverwriteTheirOwnOperands) {
  floats x = noise(1);
  const floats expected = floats(weights(x, x)) * x;
  x = weights(x, x) * x;
  EXPECT_LT(distance(x, expected), 1e-5);
}

TEST(TwoProducts, TakeTensorsWhoseHeadsShareTheirKeys) {
  const floats q = noise(1);
  const floats k = noise(2);
  ad::tensor<float, 3> queries({2, length, width});
  queries(0, ad::all, ad::all) = q;
  queries(1, ad::all, ad::all) = -q;
  ad::tensor<float, 3> result({2, length, width});
  const auto statement = assign(result, softmax(queries * trans(k), ad::axes{2}) * k);
  EXPECT_THAT(explain(statement), HasSubstr("with a softmax"));
  run(statement);
  EXPECT_LT(distance(result(1, ad::all, ad::all), floats(softmax(-q * trans(k), ad::per_row)) * k),
            1e-4);
}

TEST(TwoProducts, StayApartIfTheFirstIsNeededElsewhere) {
  const floats x = noise(1);
  floats result(length, width);
  const auto similarities = abs(x * trans(x));
  const auto shares = similarities / each_col(sum(similarities, ad::per_row));
  EXPECT_THAT(explain(assign(result, shares * x)), Not(HasSubstr("gemm_gemm")));
  EXPECT_THAT(explain(assign(result, similarities * x)), HasSubstr("gemm_gemm"));
}

}  // namespace
}  // namespace test
