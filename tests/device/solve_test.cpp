#include <CL/cl.h>

#include <cmath>

#include "driver/seam.hpp"
#include "support/sampling.hpp"
#include "support/sandbox.hpp"
#include "support/structured_cases.hpp"

namespace test {
namespace {

using store = ad::triangle_store;
using enum part;
using enum storage;
using enum meets;

template <class Parameters>
Parameters chunked(Parameters p) {
  p.chunk_rows = 16;
  return p;
}

/// Points of a search space, each on both sides of its own blocks and with the next of the forms.
template <class Template>
void append_space(cases& to, meets side, auto keep) {
  const std::array<form, 5> forms{{{triangle},
                                   {unit_triangle, full, turn::transposed},
                                   {triangle, packed},
                                   {triangle, full, turn::transposed, shifted},
                                   {triangle, banded}}};
  for (auto const& p : sample_valid<Template>(20, 3, keep)) {
    int64_t block = 32;
    if constexpr (requires { p.block; }) block = p.block;
    const std::vector<int64_t> sizes{block - 1, block, block + 1, 3 * block + 4};
    to.push_back({f32, forms.at(to.size() % forms.size()), side,
                  to.size() % 2 == 0 ? by_cols : by_rows, forced(p, gpu_like_context), sizes});
  }
}

cases with_vectors() {
  const kernels gpu = forced(small_trsv);
  const kernels tickets = forced(ad::trsv::parameters{.block = 16, .lanes = 2, .by_ticket = true});
  const kernels waves =
      forced(ad::trsv::parameters{.block = 8, .lanes = 2, .chunk_rows = 100, .wave_blocks = 2});
  const kernels cpu = forced(small_trsv_cpu);
  cases some{
      {f32, {triangle}, vector, by_cols, gpu, {0, 1, 2, 7, 8, 9, 15, 16, 17, 33}},
      {f32, {unit_triangle, banded, turn::transposed, shifted}, vector, backwards, tickets},
      {f32, {triangle}, vector, by_cols, waves, {0, 1, 72, 73, 80, 81, 89, 100, 171}},
      {f32, {triangle, banded}, vector, by_cols, waves, {33, 73, 81, 96, 100, 171, 190}},
      {f32, {triangle}, vector, by_cols, cpu},
      {c128, {triangle, packed, turn::adjoint}, vector, shifted, cpu},
      {f64, {unit_triangle, banded, turn::none, by_rows}, vector, backwards, cpu},
      {f32, {triangle}, vector, by_cols, forced(chunked(small_trsv))},
      {f32, {unit_triangle, packed}, vector, strided, forced(chunked(small_trsv_cpu))},
  };
  if (!exhaustive()) return some;
  const std::vector parts{triangle, unit_triangle};
  append(some, every_case(parts, {vector}, {gpu, tickets}));
  for (auto& each : every_case(parts, {vector}, {waves})) {
    each.sizes = {33, 81, 171};
    some.push_back(each);
  }
  append(some, every_case(parts, {vector}, {cpu, forced(chunked(small_trsv)), {}}));
  append_space<ad::trsv>(some, vector,
                         [](auto const& p) { return p.block <= 64 && p.block * p.lanes <= 256; });
  append_space<ad::trsv_cpu>(some, vector, [](auto const&) { return true; });
  return some;
}

cases with_matrices() {
  const kernels unpacked = forced(small_trsm(store::none));
  const kernels buffer = forced(small_trsm(store::buffer));
  const kernels image = forced(small_trsm(store::image));
  const kernels tickets = forced(small_trsm(store::buffer, true));
  const kernels chunks = forced(chunked(small_trsm(store::buffer)));
  const kernels cpu = forced(small_trsm_cpu);
  // PoCL takes several seconds over each kernel of the GPU templates, so these have few.
  cases some{
      {f32, {triangle}, on_left, by_cols, buffer},
      {f32, {triangle}, on_left, by_cols, image},
      {c64, {triangle, packed, turn::adjoint}, on_right, shifted, image},
      {f32, {triangle}, on_left, by_cols, unpacked},
      {f32, {triangle}, on_left, by_cols, chunks},
      {f32, {triangle}, on_left, by_cols, cpu, {0, 1, 3, 4, 5, 8, 9, 33}},
      {c64, {unit_triangle, packed, turn::adjoint, shifted}, on_right, shifted, cpu},
      {f64,
       {unit_triangle, banded, turn::transposed, strided},
       on_left,
       backwards,
       forced(chunked(small_trsm_cpu))},
  };
  if (!exhaustive()) return some;
  const std::vector parts{triangle, unit_triangle};
  append(some, every_case(parts, {on_left, on_right}, {buffer}));
  append(some, every_case(parts, {on_left, on_right}, {image}));
  append(some, every_case(parts, {on_left, on_right}, {unpacked, tickets, chunks, cpu, {}}));
  append_space<ad::trsm>(some, on_left, [](auto const& p) {
    const int items = p.block / p.tile_rows * (p.block_cols / p.tile_cols) * p.lanes;
    return p.block <= 64 && p.block_cols <= 32 && items <= 256 && p.tile_rows * p.tile_cols <= 16;
  });
  append_space<ad::trsm_cpu>(some, on_left, [](auto const&) { return true; });
  return some;
}

cases on_tensor_cores() {
  const kernels small = forced(small_trsm_mma);
  const kernels large = forced(ad::trsm_mma::parameters{32, 64, 128});
  const std::vector<int64_t> sizes{1, 31, 32, 33, 100, 128, 161};
  return {{f64, {triangle}, on_left, by_cols, small},
          {f64, {triangle, banded}, on_left, strided, small},
          {f64, {unit_triangle, packed, turn::transposed}, on_right, backwards, small},
          {f64, {triangle}, on_left, by_cols, large, sizes},
          {f64, {unit_triangle, full, turn::transposed, shifted}, on_left, shifted, large, sizes},
          {f64,
           {triangle, banded},
           on_right,
           by_cols,
           forced(ad::trsm_mma::parameters{16, 32, 32}),
           sizes}};
}

class Solve : public testing::TestWithParam<structured_case> {
 protected:
  static void SetUpTestSuite() { load_small_products(); }

  void SetUp() override {
    if (lacks_units_for(GetParam().with)) GTEST_SKIP() << "no tensor cores";
  }
};

TEST_P(Solve, IsExactAndReadsOnlyWhatIsStored) { expect_solves(GetParam()); }
INSTANTIATE_TEST_SUITE_P(Vectors, Solve, testing::ValuesIn(with_vectors()));
INSTANTIATE_TEST_SUITE_P(Matrices, Solve, testing::ValuesIn(with_matrices()));
INSTANTIATE_TEST_SUITE_P(TensorCores, Solve, testing::ValuesIn(on_tensor_cores()));

class SolveInImages : public testing::Test {
 protected:
  static void SetUpTestSuite() { load_small_products(); }

  struct counts {
    int64_t images = 0;
    int64_t launches = 0;
  };

  /// Solves on a device whose images are at most `largest`, and counts what the last size takes.
  static counts solve_within(std::array<int64_t, 2> largest, std::vector<int64_t> const& sizes) {
    ad::context where = context_with([=](auto& info) { info.limits.largest_image = largest; });
    const kernels image = forced(small_trsm(store::image), [&] { return where; });
    counts seen;
    const ad::driver::seam seam({.call = [&](std::string_view name) {
      if (name == "clCreateImage") ++seen.images;
      return CL_SUCCESS;
    }});
    structured_case c{f32, {triangle}, on_left, by_cols, image, sizes};
    expect_solves(c);
    c.sizes = {sizes.back()};
    seen.launches = launches_in([&] { expect_solves(c); }, where);
    return seen;
  }

  void SetUp() override {
    if (ad::default_context().device().limits().largest_image[0] == 0) GTEST_SKIP() << "no images";
  }
};

// A block of 8 by 8 floats is a row of 16 pixels, and t rows of blocks take t (t + 3) / 2 of those.
TEST_F(SolveInImages, TakesATriangleThatIsTooLargeInChunks) {
  const counts whole_triangle = solve_within({16, 14}, {32});
  const counts in_chunks = solve_within({16, 13}, {23, 24, 25, 47, 48, 49, 75, 32});
  EXPECT_GT(whole_triangle.images, 0);
  EXPECT_GT(in_chunks.images, 0);
  EXPECT_GT(in_chunks.launches, whole_triangle.launches);
  EXPECT_GT(solve_within({16, 2}, {7, 8, 9, 33}).images, 0);
}

TEST_F(SolveInImages, UsesABufferIfNoBlockFitsAnImage) {
  for (const auto largest : {std::array<int64_t, 2>{0, 0}, {15, 100}, {16, 1}}) {
    EXPECT_EQ(solve_within(largest, {7, 33}).images, 0) << largest[0] << " by " << largest[1];
  }
}

/// Three systems, with a triangle each or with the first one for all.
template <class T>
void expect_batch_solved(kernels const& with, int64_t n, bool is_upper, bool shares) {
  constexpr int64_t count = 3;
  constexpr int64_t cols = 5;
  const form f{.kept = triangle, .upper = is_upper};
  const host_matrix all = exact_triangle(f32, f, n + count).re;
  std::vector<T> triangles;
  std::vector<T> sides;
  std::vector<T> expected;
  for (int64_t index = 0; index < count; ++index) {
    const int64_t first = shares ? 0 : index;
    const host_matrix t(n, n, [&](int64_t i, int64_t j) { return all(first + i, first + j); });
    const host_matrix x = small_integers(n, cols, index);
    const host_matrix b = product(t, x);
    for (int64_t e = 0; e < n * n; ++e) {
      triangles.push_back(stores(f, e % n, e / n) ? static_cast<T>(t(e % n, e / n)) : NAN);
    }
    for (int64_t e = 0; e < n * cols; ++e) {
      sides.push_back(static_cast<T>(b(e % n, e / n)));
      expected.push_back(static_cast<T>(x(e % n, e / n)));
    }
  }
  const ad::batch<T> t(count, n, n, triangles);
  ad::batch<T> b(count, n, cols, sides);
  if (shares) {
    with.run(assign(b, solve(is_upper ? upper(t[0]) : lower(t[0]), b)));
  } else {
    with.run(assign(b, solve(is_upper ? upper(t) : lower(t), b)));
  }
  EXPECT_EQ(b.to_host(), expected) << n << (is_upper ? ", upper" : ", lower");
}

template <class T>
void expect_batches_solved(kernels const& with) {
  SCOPED_TRACE(testing::PrintToString(structured_case{.with = with}));
  for (const int64_t n : {7, 8, 9, 49}) {
    for (const bool shares : {false, true}) {
      expect_batch_solved<T>(with, n, false, shares);
      expect_batch_solved<T>(with, n, true, shares);
    }
  }
}

TEST(Solves, TakeABatchWithATriangleEachOrOneForAll) {
  std::vector variants{forced(small_trsm(store::buffer, true)), forced(small_trsm_cpu)};
  if (exhaustive()) {
    for (const store kept : {store::none, store::buffer, store::image}) {
      ad::trsm::parameters waves = small_trsm(kept);
      waves.chunk_rows = 64;
      waves.wave_blocks = 1;
      variants.push_back(forced(waves));
    }
    variants.insert(variants.end(), {forced(small_trsm(store::none)),
                                     forced(small_trsm(store::image)),
                                     forced(chunked(small_trsm(store::buffer))),
                                     {}});
  }
  for (kernels const& with : variants) expect_batches_solved<float>(with);
  if (const kernels units = forced(small_trsm_mma); !lacks_units_for(units))
    expect_batches_solved<double>(units);
}

}  // namespace
}  // namespace test
