#include "profiles/parse.hpp"
#include "support/devices.hpp"
#include "support/product_check.hpp"
#include "support/sampling.hpp"
#include "support/sandbox.hpp"

namespace test {
namespace {

using sizes = std::vector<ad::problem_size>;
constexpr auto by_cols = ad::layout::column_major;
constexpr auto by_rows = ad::layout::row_major;

sizes ragged() {
  return {{67, 37, 29}, {7, 65, 33}, {3, 2, 131}, {37, 41, 1}, {5, 3, 0}, {0, 3, 2}, {3, 0, 2}};
}

/// Vectors make other kernels than matrices do.
sizes unit() { return {{1, 1, 1}, {1, 1, 67}, {67, 1, 2}, {1, 67, 67}}; }

/// Multiples of four, which on a GPU take the aligned vector loads, but of no block size.
sizes aligned() { return {{68, 36, 28}, {4, 4, 132}, {32, 32, 8}}; }

/// With a padding of 4, columns are aligned if their length is.
std::vector<product_layout> transpositions() {
  std::vector<product_layout> all;
  for (const auto a : {by_cols, by_rows}) {
    for (const auto b : {by_cols, by_rows}) {
      all.push_back({{.order = a, .padding = 4}, {.order = b, .padding = 4}, {.padding = 4}});
    }
  }
  return all;
}

product_layout odd_offsets() {
  return {{.offset = 1},
          {.order = by_rows, .offset = 2},
          {.order = by_rows, .offset = 3, .padding = 1}};
}
product_layout odd_strides() {
  return {{.step = 2, .reversed = true}, {.order = by_rows, .step = 3}, {.step = 2, .padding = 1}};
}

template <class T, class Parameters>
void expect_right(Parameters const& p, ad::context const& where, sizes const& all,
                  std::vector<product_layout> const& layouts) {
  for (product_layout const& how : layouts) {
    for (const ad::problem_size size : all) {
      ASSERT_TRUE(multiplies<T>(size, how, where, [&](auto const& s) { ad::run(s, p); }));
    }
  }
}

constexpr ad::gemm::parameters small_gpu{.block_rows = 32,
                                         .block_cols = 16,
                                         .block_depth = 8,
                                         .tile_rows = 8,
                                         .tile_cols = 4,
                                         .vector_width = 4,
                                         .lane_rows = 2,
                                         .fetch_depth = 4,
                                         .panel_blocks = 2};
constexpr ad::gemm_cpu::parameters small_cpu{.block_rows = 32,
                                             .block_cols = 18,
                                             .block_depth = 16,
                                             .tile_rows = 16,
                                             .tile_cols = 3,
                                             .vector_width = 8,
                                             .panel_tiles = 4,
                                             .prefetch = 2};

TEST(Gemm, GpuVariantTakesEveryTransposition) {
  expect_right<float>(small_gpu, gpu_like_context(), ragged(), transpositions());
}

TEST(Gemm, GpuVariantTakesEveryTranspositionWithVectorLoads) {
  expect_right<float>(small_gpu, gpu_like_context(), aligned(), transpositions());
}

TEST(Gemm, GpuVariantTakesAnyOffsetStrideAndUnitSize) {
  expect_right<float>(small_gpu, ad::default_context(), ragged(), {odd_offsets(), odd_strides()});
  expect_right<double>(small_gpu, ad::default_context(), unit(), {{}});
  expect_right<double>(small_gpu, gpu_like_context(), aligned(), {transpositions()[2]});
}

TEST(Gemm, CpuVariantTakesEveryTransposition) {
  expect_right<float>(small_cpu, ad::default_context(), ragged(), transpositions());
}

TEST(Gemm, CpuVariantTakesAnyOffsetStrideAndUnitSize) {
  expect_right<float>(small_cpu, ad::default_context(), ragged(), {odd_offsets(), odd_strides()});
  expect_right<double>(small_cpu, ad::default_context(), unit(), {{}});
}

/// Of a template that has no public parameters.
void expect_right_with(std::string_view attributes, sizes const& all,
                       std::vector<product_layout> const& layouts) {
  const auto parsed = ad::profiles::parse(
      fmt::format(
          R"(<profiles version="1"><profile><operation name="gemm"><kernel {}/></operation></profile></profiles>)",
          attributes),
      "test");
  ad::ops::kernel_config const& config = parsed.at(0).entries.at(0).config;
  const ad::detail::given_parameters given{config.family->parameters_type, config.values};
  const auto run = [&](auto const& s) {
    ad::detail::evaluate({{&target_of(s), nodes_of(s)}}, &given);
  };
  for (product_layout const& how : layouts) {
    for (const ad::problem_size size : all)
      ASSERT_TRUE(multiplies<float>(size, how, gpu_like_context(), run));
  }
}

TEST(Gemm, NeedsNoLocalMemory) {
  constexpr auto tiles =
      R"(template="gemm_registers" block_rows="16" block_cols="8" block_depth="4" tile_rows="4"
      tile_cols="2" vector_width="2" lane_rows="2" split_depth="16" split_groups="16")";
  expect_right_with(tiles, aligned(), {transpositions()[0], transpositions()[3]});
  expect_right_with(tiles, ragged(), {odd_offsets()});
}

TEST(Gemm, PassesTermsRoundASubGroup) {
  if ((gpu_like_context().device().limits().sub_group_sizes & 8) == 0)
    GTEST_SKIP() << "the device has no sub-groups of 8";
  constexpr auto tiles =
      R"(template="gemm_registers" block_rows="64" block_cols="16" block_depth="8" tile_rows="4"
      tile_cols="8" vector_width="4" lane_rows="8" sub_groups="broadcast" split_depth="16" split_groups="16")";
  expect_right_with(tiles, aligned(), transpositions());
  expect_right_with(tiles, ragged(), {odd_offsets(), odd_strides()});
}

TEST(Gemm, ShufflesTermsWithinSubGroupsOfAnySize) {
  if (!gpu_like_context().device().limits().has_shuffles)
    GTEST_SKIP() << "the device has no sub-groups that shuffle";
  for (const int lanes : {4, 32}) {
    const std::string tiles = fmt::format(
        R"(template="gemm_registers" block_rows="64" block_cols="8" block_depth="{0}" tile_rows="2"
        tile_cols="4" vector_width="2" lane_rows="{0}" sub_groups="shuffle")",
        lanes);
    expect_right_with(tiles, aligned(), {transpositions()[0], transpositions()[3]});
    expect_right_with(tiles, ragged(), {odd_offsets()});
  }
}

TEST(Gemm, FallbackTakesEverything) {
  const ad::gemm_fallback::parameters p{.group_rows = 4, .group_cols = 2};
  expect_right<float>(p, ad::default_context(), ragged(), transpositions());
  expect_right<float>(p, ad::default_context(), ragged(), {odd_offsets(), odd_strides()});
  expect_right<double>(p, ad::default_context(), unit(), {{}});
}

TEST(Gemm, SplitsDeepProductsAndFinishesThemInASecondKernel) {
  const ad::context& where = gpu_like_context();
  expect_right<float>(splitting(small_gpu), where, aligned(), {transpositions()[0]});
  expect_right<float>(splitting(small_gpu), ad::default_context(), ragged(), {odd_offsets()});
  // With so many slices, several work-items finish each element.
  ad::gemm::parameters finely = splitting(small_gpu);
  finely.split_groups = 200;
  expect_right<float>(finely, ad::default_context(), {{7, 3, 301}, {33, 5, 3001}}, {odd_offsets()});
  expect_right<float>(splitting(small_cpu), ad::default_context(), ragged(), {odd_offsets()});
  const auto launches = [&](ad::problem_size size) {
    return launches_in(
        [&] { expect_right<float>(splitting(small_gpu), where, {size}, {transpositions()[0]}); },
        where);
  };
  EXPECT_EQ(launches({4, 4, 132}), 2);
  EXPECT_EQ(launches({4, 4, 12}), 1);
}

TEST(Gemm, SplitsOnlyTheColumnsThatWouldLeaveUnitsIdle) {
  const ad::context where = context_with([](auto& device) { device.limits.compute_units = 8; });
  ad::gemm::parameters p = splitting(small_gpu);
  p.split_groups = 1;
  const auto launches = [&](ad::problem_size size) {
    return launches_in([&] { expect_right<float>(p, where, {size}, {odd_offsets()}); }, where);
  };
  // The kernel sees the transposes, in 2x5, 3x6 and 2x4 blocks.
  EXPECT_EQ(launches({67, 61, 77}), 2);
  EXPECT_EQ(launches({83, 70, 50}), 2);
  EXPECT_EQ(launches({63, 61, 77}), 1);
}

TEST(Gemm, MirrorsTheSlicesOfASymmetricProduct) {
  const ad::context where = context_with([](auto& device) { device.limits.compute_units = 2; });
  const auto expect_gram = [&](auto p, int64_t side, int split_groups, int64_t launches) {
    p.split_groups = split_groups;
    const host_matrix x = small_integers(side, 301, 1);
    const host_matrix c = small_integers(side, side, 2);
    const host_matrix sums = product(x, {301, side, [&](int64_t i, int64_t j) { return x(j, i); }});
    const guarded<float> on_x(x, {.padding = 1}, where);
    const guarded<float> on_c(c, {.padding = 1}, where);
    const auto statement = ad::assign(on_c.view(), on_x.view() * trans(on_x.view()) + on_c.view());
    EXPECT_EQ(launches_in([&] { ad::run(statement, p); }, where), launches);
    EXPECT_TRUE(on_c.holds({side, side, [&](auto i, auto j) { return sums(i, j) + c(i, j); }}));
  };
  for (const int64_t side : {5, 33, 83}) {
    expect_gram(splitting(small_gpu), side, 64, 2);
    expect_gram(splitting(small_cpu), side, 64, 2);
  }
  expect_gram(splitting(small_gpu), 83, 1, 1);
}

TEST(Gemm, GivesTheSameBitsEveryTime) {
  const host_matrix fractions(
      5, 3001, [](int64_t i, int64_t j) { return 1.0 / static_cast<double>(1 + i + j); });
  const ad::matrix<float> a = fractions.as_matrix<float>();
  ad::matrix<float> c(5, 5);
  ad::run(ad::assign(c, a * trans(a)), splitting(small_gpu));
  const std::vector<float> first = c.to_host();
  for (int again = 0; again < 20; ++again) {
    ad::run(ad::assign(c, a * trans(a)), splitting(small_gpu));
    ASSERT_EQ(c.to_host(), first);
  }
}

/// Random points of the search space, each with the next of the layouts.
template <class Template>
void expect_space_right(ad::context const& where, auto fits) {
  std::vector<product_layout> layouts = transpositions();
  layouts.insert(layouts.end(), {odd_offsets(), odd_strides()});
  for (std::size_t turn = 0;
       auto const& p : sample_valid<Template>(exhaustive() ? 36 : 2, 7, fits)) {
    SCOPED_TRACE(testing::PrintToString(ad::detail::values_of(p)));
    const sizes all = turn / layouts.size() % 2 == 0 ? sizes{{260, 132, 76}, {4, 8, 1204}}
                                                     : sizes{{263, 131, 73}, {3, 7, 1201}};
    expect_right<float>(p, where, all, {layouts[turn++ % layouts.size()]});
  }
}

TEST(Gemm, GpuVariantIsRightAcrossItsSearchSpace) {
  expect_space_right<ad::gemm>(gpu_like_context(), [](ad::gemm::parameters const& p) {
    const int items = p.block_rows / p.tile_rows * (p.block_cols / p.tile_cols);
    const int k_tile = (p.block_rows + p.block_cols + 16) * p.block_depth;
    // PoCL takes minutes to compile a work-item that is unrolled much further.
    const bool compact =
        p.tile_rows * p.tile_cols * p.block_depth * p.slab_unroll <= 256 && k_tile <= 16 * items;
    return compact && items <= 256 && k_tile * 8 <= 32768;
  });
}

TEST(Gemm, CpuVariantIsRightAcrossItsSearchSpace) {
  const int64_t room = ad::default_context().device().limits().local_memory / 4;
  expect_space_right<ad::gemm_cpu>(ad::default_context(), [=](ad::gemm_cpu::parameters const& p) {
    return p.block_rows * (p.block_depth + p.block_cols) +
               p.panel_tiles * p.tile_cols * p.block_depth <
           room;
  });
}

}  // namespace
}  // namespace test
