#include <fmt/core.h>

#include "support/complex_matrix.hpp"
#include "support/guarded.hpp"
#include "support/product_check.hpp"
#include "support/sampling.hpp"
#include "support/sandbox.hpp"

// Each gemm template under a reduction, on complex numbers, and in a batch.

namespace test {
namespace {

using ad::per_col;
using ad::per_row;
using sizes = std::vector<ad::problem_size>;

constexpr ad::gemm::parameters small_gpu{.block_rows = 16,
                                         .block_cols = 16,
                                         .block_depth = 4,
                                         .tile_rows = 4,
                                         .tile_cols = 4,
                                         .vector_width = 4,
                                         .lane_rows = 2,
                                         .fetch_depth = 4,
                                         .panel_blocks = 2};
constexpr ad::gemm_cpu::parameters small_cpu{.block_rows = 32,
                                             .block_cols = 18,
                                             .block_depth = 16,
                                             .tile_rows = 8,
                                             .tile_cols = 3,
                                             .vector_width = 4,
                                             .panel_tiles = 4,
                                             .prefetch = 2};

std::string describe(ad::problem_size size) {
  return fmt::format("{}x{}x{}", size.m, size.n, size.k);
}

void expect_reduced(auto const& p, ad::context const& where, ad::problem_size size) {
  const host_matrix a = small_integers(size.m, size.k, 1);
  const host_matrix b = small_integers(size.k, size.n, 2);
  const host_matrix bias = small_integers(size.n, 1, 3);
  const host_matrix sums = product(a, b);
  const host_matrix scores(size.m, size.n,
                           [&](int64_t i, int64_t j) { return bias(j) - 2 * sums(i, j); });
  const guarded<float> on_a(a, {.padding = 4}, where);
  const guarded<float> on_b(b, {.order = ad::layout::row_major, .padding = 4}, where);
  const auto scored = each_row(bias.as_vector<float>(where)) - 2 * on_a.view() * on_b.view();
  auto places = target_for<int64_t>(scores, where, per_row);
  auto totals = target_for<float>(scores, where, per_col);
  ad::run(assign(places, argmin(scored, per_row)), p);
  ad::run(assign(totals, sum(scored, per_col)), p);
  EXPECT_TRUE(holds(places, reduced(scores, argmin_of, per_row)));
  EXPECT_TRUE(holds(totals, reduced(scores, sum_of, per_col)));
}

template <class Real>
void expect_complex(auto const& p, ad::context const& where, ad::problem_size size) {
  const complex_matrix a = small_complex(size.k, size.m, 1);
  const complex_matrix b = small_complex(size.k, size.n, 2);
  const complex_matrix c = small_complex(size.m, size.n, 3);
  auto on_c = c.as_matrix<Real>(where);
  const std::complex<Real> i(0, 1);
  ad::run(assign(on_c, i * adjoint(a.as_matrix<Real>(where)) * b.as_matrix<Real>(where) + on_c), p);
  const complex_matrix sums = product(adjoint_of(a), b);
  EXPECT_TRUE(holds(
      on_c,
      complex_matrix{
          {size.m, size.n, [&](int64_t r, int64_t s) { return c.re(r, s) - sums.im(r, s); }},
          {size.m, size.n, [&](int64_t r, int64_t s) { return c.im(r, s) + sums.re(r, s); }}}));
}

void expect_batched(auto const& p, ad::context const& where, ad::problem_size size) {
  constexpr int count = 3;
  ad::batch<float> a(count, size.m, size.k, where);
  ad::batch<float> b(count, size.k, size.n, where);
  ad::batch<float> c(count, size.m, size.n, where);
  for (int at = 0; at < count; ++at) {
    a[at].copy_from(small_integers(size.m, size.k, at).as_matrix<float>(where).to_host());
    b[at].copy_from(small_integers(size.k, size.n, at + 9).as_matrix<float>(where).to_host());
  }
  ad::run(assign(c, a * b), p);
  for (int at = 0; at < count; ++at) {
    EXPECT_TRUE(holds(
        c[at], product(small_integers(size.m, size.k, at), small_integers(size.k, size.n, at + 9))))
        << "matrix " << at;
  }
}

void expect_every_form(auto const& p, ad::context const& where, sizes const& all) {
  SCOPED_TRACE(testing::PrintToString(ad::detail::values_of(p)));
  for (const ad::problem_size size : all) {
    SCOPED_TRACE(describe(size));
    expect_reduced(p, where, size);
    expect_complex<float>(p, where, size);
    expect_batched(p, where, size);
    if (exhaustive()) expect_complex<double>(p, where, size);
  }
}

sizes ragged() { return {{67, 37, 29}, {7, 65, 33}, {9, 5, 131}, {131, 259, 3}}; }
sizes aligned() { return {{68, 36, 28}, {8, 8, 132}, {32, 32, 8}, {132, 260, 4}}; }

TEST(GemmForms, GpuVariantTakesThemAll) {
  expect_every_form(small_gpu, gpu_like_context(), aligned());
  expect_every_form(small_gpu, gpu_like_context(), ragged());
}

TEST(GemmForms, CpuVariantTakesThemAll) {
  expect_every_form(small_cpu, ad::default_context(), ragged());
  expect_complex<double>(small_cpu, ad::default_context(), ragged()[0]);
}

TEST(GemmForms, FallbackTakesThemAll) {
  const ad::gemm_fallback::parameters p{.group_rows = 4, .group_cols = 2};
  expect_every_form(p, ad::default_context(), ragged());
}

TEST(GemmForms, StayRightWhenDeepProductsMayBeSplit) {
  expect_every_form(splitting(small_gpu), gpu_like_context(), {{8, 8, 132}});
  expect_every_form(splitting(small_cpu), ad::default_context(), {{9, 5, 131}});
}

TEST(GemmForms, AreRightAcrossTheSearchSpaces) {
  if (!exhaustive()) GTEST_SKIP() << "only with --full";
  const auto compact = [](ad::gemm::parameters const& p) {
    const int items = p.block_rows / p.tile_rows * (p.block_cols / p.tile_cols);
    const int k_tile = (p.block_rows + p.block_cols + 16) * p.block_depth;
    // PoCL takes minutes to compile a work-item that is unrolled much further.
    return p.tile_rows * p.tile_cols * p.block_depth * p.slab_unroll <= 128 &&
           k_tile <= 16 * items && items <= 256 && k_tile * 32 <= 32768;
  };
  for (auto const& p : sample_valid<ad::gemm>(6, 3, compact)) {
    expect_every_form(p, gpu_like_context(), aligned());
  }
  const int64_t room = ad::default_context().device().limits().local_memory / 16;
  const auto fits = [=](ad::gemm_cpu::parameters const& p) {
    const int packed =
        p.block_rows * (p.block_depth + p.block_cols) + p.panel_tiles * p.tile_cols * p.block_depth;
    return packed < room && p.tile_rows * p.tile_cols <= 96;
  };
  for (auto const& p : sample_valid<ad::gemm_cpu>(6, 3, fits)) {
    expect_every_form(p, ad::default_context(), ragged());
  }
}

}  // namespace
}  // namespace test
