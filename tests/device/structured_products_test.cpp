#include <fmt/core.h>

#include <cmath>

#include "support/sampling.hpp"
#include "support/sandbox.hpp"
#include "support/structured_cases.hpp"

namespace test {
namespace {

using enum part;
using enum storage;
using enum meets;

constexpr ad::symv::parameters small_symv{
    .block = 8, .vector_width = 2, .group_rows = 2, .group_cols = 2, .streams = 2};
constexpr ad::symv::parameters serial_symv{.block = 16, .vector_width = 4, .streams = 2};

std::vector<part> all_parts() { return {whole, triangle, unit_triangle, symmetric, hermitian}; }

cases with_vectors() {
  const kernels gpu = forced(small_gemv);
  const kernels cpu = forced(small_gemv_cpu);
  cases some{
      {f32, {triangle}, vector, by_cols, gpu},
      {f32, {whole, banded, turn::transposed, shifted}, vector, backwards, gpu},
      {f64, {unit_triangle, packed, turn::none, strided}, vector, shifted, gpu},
      {c64, {hermitian, banded}, vector, strided, gpu},
      {f32, {triangle, full, turn::transposed}, vector, shifted, cpu},
      {f32, {whole, banded}, vector, by_cols, cpu},
      {f64, {symmetric, banded, turn::none, by_rows}, vector, strided, cpu},
      {c128, {unit_triangle, packed, turn::adjoint, shifted}, vector, backwards, cpu},
      {f32, {symmetric, full, turn::none, shifted}, vector, backwards, forced(small_symv)},
      {c64, {hermitian, packed}, vector, by_cols, forced(small_symv)},
      {c128, {hermitian, full, turn::adjoint}, vector, shifted, forced(serial_symv)},
  };
  if (!exhaustive()) return some;
  const kernels aligned = forced(small_gemv, gpu_like_context);
  append(some, every_case({whole, triangle, unit_triangle}, {vector}, {aligned, cpu, {}}));
  const kernels symv = forced(small_symv, gpu_like_context);
  for (structured_case& c : every_case({symmetric, hermitian}, {vector}, {symv, cpu, {}})) {
    const bool is_symv = c.with.given && c.with.given->type == typeid(small_symv);
    if (c.a.stored == banded && is_symv) c.with = aligned;
    if (c.a.stored != banded && c.with.given && !is_symv) c.with = forced(serial_symv);
    some.push_back(c);
  }
  const auto fits = [](auto const& p) {
    return p.group_rows * p.group_cols <= 256 && p.block * (p.group_rows + p.group_cols) <= 8192;
  };
  for (auto const& p : sample_valid<ad::symv>(16, 5, fits)) {
    const form a{symmetric, some.size() % 2 == 0 ? full : packed};
    const std::vector<int64_t> sizes{p.block - 1, p.block, p.block + 1, 2 * p.block + 4};
    some.push_back({f32, a, vector, by_cols, forced(p, gpu_like_context), sizes});
  }
  return some;
}

cases with_matrices() {
  const kernels gpu = forced(small_gemm);
  const kernels cpu = forced(small_gemm_cpu);
  const kernels aligned = forced(small_gemm, gpu_like_context);
  cases some{
      {f32, {symmetric}, on_left, by_cols, aligned, {4, 8, 12, 16, 20, 36}},
      {f64, {unit_triangle, full, turn::transposed, shifted}, on_right, shifted, gpu},
      {c64, {hermitian, packed}, on_right, by_cols, gpu},
      {f32, {whole, banded, turn::none, shifted}, on_left, by_rows, gpu},
      {f32, {triangle, full, turn::none, shifted}, on_left, by_cols, cpu},
      {f64, {symmetric, full, turn::none, by_rows}, on_right, shifted, cpu},
      {c128, {triangle, banded, turn::adjoint}, on_right, strided, forced(small_fallback)},
  };
  if (exhaustive())
    append(some, every_case(all_parts(), {on_left, on_right}, {aligned, gpu, cpu, cpu, {}}));
  return some;
}

class StructuredProduct : public testing::TestWithParam<structured_case> {};
TEST_P(StructuredProduct, ReadsOnlyWhatIsStored) { expect_multiplies(GetParam()); }

TEST_P(StructuredProduct, ReadsNoTargetIfBetaIsZero) {
  structured_case one = GetParam();
  one.sizes = {one.sizes.back()};
  sweep(one, [](structured_case const& c, int64_t n, int64_t count) {
    const complex_matrix a = small_numbers(c.type, n, n, 1);
    const bool right = c.side == on_right;
    const complex_matrix b = small_numbers(c.type, right ? count : n,
                                           right              ? n
                                           : c.side == vector ? 1
                                                              : count,
                                           2);
    const complex_matrix sums = right ? product(b, seen_as(c.a, a)) : product(seen_as(c.a, a), b);
    EXPECT_TRUE(same(multiplied(c, a, b, 0, filled(b.re.rows(), b.re.cols(), NAN)),
                     combined(2, sums, 0, sums)));
  });
}

INSTANTIATE_TEST_SUITE_P(Vectors, StructuredProduct, testing::ValuesIn(with_vectors()));
INSTANTIATE_TEST_SUITE_P(Matrices, StructuredProduct, testing::ValuesIn(with_matrices()));

class RealProduct : public testing::TestWithParam<structured_case> {};

TEST_P(RealProduct, CarriesAnInfinityOnlyToTheRowsThatMeetIt) {
  sweep(GetParam(), [](structured_case const& c, int64_t n, int64_t count) {
    const int64_t place = count % n;
    const complex_matrix a = filled(n, n, 1);
    const complex_matrix x =
        tabulated(n, 1, [&](int64_t i, int64_t) { return i == place ? INFINITY : 0; });
    const complex_matrix seen = seen_as(c.a, a);
    const host_matrix expected(
        n, 1, [&](int64_t i, int64_t) { return seen.re(i, place) == 0 ? 0 : INFINITY; });
    EXPECT_TRUE(same(multiplied(c, a, x, 0, filled(n, 1, NAN)).re, expected));
  });
}

cases with_structural_zeros() {
  cases some = with_vectors();
  std::erase_if(some, [](structured_case const& c) {
    return ad::detail::is_complex(c.type) || (c.a.kept == symmetric && c.a.stored != banded);
  });
  if (!exhaustive()) std::erase_if(some, [](structured_case const& c) { return c.type != f32; });
  for (structured_case& c : some) c.sizes = {9, 21};
  return some;
}
INSTANTIATE_TEST_SUITE_P(Vectors, RealProduct, testing::ValuesIn(with_structural_zeros()));

TEST(StructuredProducts, TakeAVectorThatEndsWithItsBuffer) {
  const ad::matrix<float> a{{1, 2}, {NAN, 3}};
  ad::vector<float> cells{1, 99, 1};
  const auto x = cells(ad::range(0, 3, 2));
  x = upper(a) * x;
  EXPECT_THAT(cells.to_host(), testing::ElementsAre(3, 99, 3));
}

TEST(StructuredProducts, OfABandCostOnlyItsStoredElements) {
  constexpr int64_t n = 1'000'000;
  const ad::matrix<float> bands(3, n, std::vector<float>(3 * n, 1));
  const ad::vector<float> x(std::vector<float>(n, 1));
  std::vector<float> expected(n, 3);
  expected.front() = expected.back() = 2;
  const auto a = ad::banded(bands, n, n, 1, 1);
  EXPECT_TRUE(ad::vector<float>(a * x).to_host() == expected);
  EXPECT_TRUE(ad::vector<float>(ad::symmetric(lower(a)) * x).to_host() == expected);
}

TEST(StructuredProducts, TakeATriangleOfEachMatrixInABatch) {
  const ad::batch<float> a(2, 2, 2, std::vector<float>{1, 2, NAN, 3, 4, 5, NAN, 6});
  const ad::batch<float> b(2, 2, 2, std::vector<float>{1, 0, 1, 1, 1, 1, 0, 2});
  ad::batch<float> c(2, 2, 2);
  ad::run(assign(c, lower(a) * b), small_fallback);
  EXPECT_THAT(c.to_host(), testing::ElementsAre(1, 2, 1, 5, 4, 11, 0, 12));
}

/// These load profiles, so they come last.
class ExpandedProduct : public testing::TestWithParam<structured_case> {
 protected:
  static void use(std::string_view strategy) {
    load_operations(fmt::format(R"(
        <operation name="symm"><{0}/></operation>
        <operation name="trmm"><{0}/></operation>
        <operation name="gemm">
          <kernel template="gemm" block_rows="16" block_cols="8" block_depth="4" tile_rows="2"
                  tile_cols="2" vector_width="2" lane_rows="2" fetch_depth="2" panel_blocks="2"/>
        </operation>)",
                                strategy));
  }
};

TEST_P(ExpandedProduct, IsRightAndTakesOneLaunchMoreThanTheLoader) {
  structured_case const& c = GetParam();
  load_small_products();
  use("expanded");
  expect_multiplies(c);

  const complex_matrix a = small_numbers(c.type, 17, 17, 1);
  const auto multiply = [&] { multiplied(c, a, a, 3, a); };
  EXPECT_EQ(launches_in(multiply), 2);
  if (c.type != f32) return;
  use("in_loader");
  EXPECT_EQ(launches_in(multiply), 1);
}

cases expanded() {
  cases some{
      {f32, {triangle, full, turn::none, shifted}, on_left},
      {f64, {unit_triangle, packed, turn::transposed}, on_right},
      {c64, {hermitian, full, turn::adjoint}, on_left, shifted},
  };
  if (!exhaustive()) return some;
  for (structured_case& c : every_case({triangle, unit_triangle, symmetric, hermitian},
                                       {on_left, on_right}, {kernels{}})) {
    c.sizes = some.front().sizes;
    if (c.a.stored != banded) some.push_back(c);
  }
  return some;
}
INSTANTIATE_TEST_SUITE_P(Matrices, ExpandedProduct, testing::ValuesIn(expanded()));

}  // namespace
}  // namespace test
