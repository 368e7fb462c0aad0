#include "planner/planner.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <atidlas/atidlas.hpp>
#include <deque>

#include "frontend/recording.hpp"
#include "ir/arguments.hpp"
#include "ops/lu/lu.hpp"

namespace atidlas {
namespace {

using testing::ElementsAre;
using names = std::vector<std::string>;

ir::graph graph_of(core::view const& target, detail::flat_tree tree) {
  ir::graph statement;
  detail::record(statement, target, tree, /*has_double=*/true);
  return statement;
}

/// Plans statements on arrays that have no memory, for a device that does not exist.
class Planner : public testing::Test {
 protected:
  template <class T = float>
  matrix_view<T> array(std::int64_t rows, std::int64_t cols, layout order = layout::column_major) {
    core::view v = core::dense_view(detail::type_of<T>, {rows, cols}, order);
    v.memory = reinterpret_cast<cl_mem>(&identities_.emplace_back());  // NOLINT(*-reinterpret-cast)
    return matrix_view<T>({detail::array_handle(v.type, v.size), v});
  }

  std::span<ir::kernel> plan(core::view const& target, detail::flat_tree tree) {
    return plan_all(graph_of(target, tree)).kernels();
  }

  planning::kernel_list& plan_all(ir::graph const& statements) { return planner_.plan(statements); }

  template <class Target, class Value>
  std::span<ir::kernel> plan(Target const& target, Value const& value) {
    return plan(tree_of(target).elements(), detail::flat_tree(detail::flatten(tree_of(value))));
  }

  /// Each kernel's size: "m n k" if it has a product, and else the "m n" that it iterates over.
  template <class Target, class Value>
  names sizes(Target const& target, Value const& value) {
    names result;
    for (ir::kernel const& k : plan(target, value)) {
      result.push_back(std::to_string(k.size.m) + " " + std::to_string(k.size.n) +
                       (k.has_product() ? " " + std::to_string(k.size.k) : ""));
    }
    return result;
  }

  template <class Target, class Value>
  std::vector<std::uint32_t> key(Target const& target, Value const& value) {
    std::vector<std::uint32_t> words;
    for (ir::kernel const& k : plan(target, value)) append_key(k, words);
    return words;
  }

  static constexpr std::int64_t argument_bytes = 1024;

 private:
  static device imaginary_gpu() {
    detail::device_info info;
    info.kind = device_kind::gpu;
    info.limits.argument_bytes = argument_bytes;
    return device(info);
  }

  std::deque<int> identities_;
  planning::planner planner_{
      imaginary_gpu(),
      {.as_gemv = [](element_type, problem_size size) { return std::min(size.m, size.n) == 1; },
       .expands = [](element_type, problem_size, bool mirrored) { return mirrored; },
       .takes_whole = [](ir::kernel const& k) { return k.size.m <= 128; }}};
};

TEST_F(Planner, MakesTheWorkAroundAProductItsEpilogue) {
  const auto c = array(5, 7);
  const auto b = array(5, 1).col(0);
  EXPECT_THAT(sizes(c, maximum(2 * array(5, 3) * array(3, 7) + 3 * c + each_col(b), 0)),
              ElementsAre("5 7 3"));
}

TEST_F(Planner, HoistsScalesAndTransposesOutOfAProduct) {
  EXPECT_THAT(sizes(array(7, 5), trans((-array(5, 3) / 4) * trans(array(7, 3) * 3))),
              ElementsAre("7 5 3"));
}

TEST_F(Planner, EvaluatesOtherOperandsOfAProductFirst) {
  EXPECT_THAT(sizes(array(5, 7), (2 * exp(array(5, 3))) * array(3, 7)),
              ElementsAre("15 1", "5 7 3"));
}

TEST_F(Planner, GivesEachProductAKernel) {
  EXPECT_THAT(sizes(array(5, 7), array(5, 3) * array(3, 7) + array(5, 2) * array(2, 7)),
              ElementsAre("5 7 2", "5 7 3"));
}

TEST_F(Planner, AppliesFirstTheScalesThatMayBeKeepingAProductInRange) {
  const auto a = array(5, 3);
  EXPECT_THAT(sizes(array(5, 7), 1e-20 * a * array(3, 7)), ElementsAre("15 1", "5 7 3"));
  EXPECT_THAT(sizes(array(5, 5), (1e5 * a) * trans(1e5 * a)), ElementsAre("15 1", "5 5 3"));
  EXPECT_THAT(sizes(array(5, 1).col(0), 1e-20 * a * array(3, 1).col(0)), ElementsAre("5 3"));
  EXPECT_THAT(sizes(array(5, 7), 1e-20 * array<half>(5, 3) * array<half>(3, 7)),
              ElementsAre("5 7 3"));
}

TEST_F(Planner, RaisesNoSumThatADeviceWithoutSubnormalsMayHaveFlushed) {
  detail::device_info info;
  info.limits.argument_bytes = argument_bytes;
  planning::planner flushing(
      device(info),
      {.as_gemv = [](element_type, problem_size) { return false; }, .flushes_subnormals = true});
  const auto a = array(5, 5);
  const auto c = array(5, 5);
  for (const auto& [alpha, kernels] : {std::pair(2.F, 1U), std::pair(1000.F, 2U)}) {
    const auto value = alpha * a * a;
    EXPECT_EQ(flushing.plan(graph_of(tree_of(c).elements(), detail::flatten(tree_of(value))))
                  .kernels()
                  .size(),
              kernels);
  }
}

TEST_F(Planner, SendsAVectorThroughAChainAndMultipliesMatricesAsWritten) {
  const auto a = array(90, 80);
  const auto b = array(80, 70);
  EXPECT_THAT(sizes(array(90, 1).col(0), 2 * a * b * array(70, 1).col(0)),
              ElementsAre("70 1", "80 70", "90 80"));
  EXPECT_THAT(sizes(array(1, 70), array(1, 90) * (a * b)), ElementsAre("90 1", "90 80", "80 70"));
  EXPECT_THAT(sizes(array(2, 70), array(2, 90) * (a * b)), ElementsAre("90 70 80", "2 70 90"));
}

TEST_F(Planner, MultipliesByADiagonalOrAnOuterProductWithoutAMatrixProduct) {
  const auto a = array(90, 90);
  const auto x = array(90, 1).col(0);
  EXPECT_THAT(sizes(a, diag(x) * a * diag(x)), ElementsAre("90 90"));
  EXPECT_THAT(sizes(array(90, 90), outer(x, x) * a), ElementsAre("90 1", "90 90"));
}

TEST_F(Planner, SweepsInTheTargetsLayout) {
  const auto by_rows = array(5, 7, layout::row_major);
  EXPECT_THAT(sizes(by_rows, array(5, 3) * array(3, 7)), ElementsAre("7 5 3"));
  EXPECT_THAT(sizes(by_rows, array(5, 7)), ElementsAre("7 5"));
  EXPECT_THAT(sizes(by_rows, array(5, 7, layout::row_major)), ElementsAre("35 1"));
}

TEST_F(Planner, WorksInPlaceUnlessAnotherElementIsOverwritten) {
  const auto a = array(6, 6);
  const range top(0, 3);
  const range bottom(3, 6);
  EXPECT_THAT(sizes(a, a + a), ElementsAre("36 1"));
  EXPECT_THAT(sizes(a(bottom, bottom), a(bottom, bottom) - a(bottom, top) * a(top, bottom)),
              ElementsAre("3 3 3"));
  EXPECT_THAT(sizes(a, trans(a)), ElementsAre("6 6", "36 1"));
  EXPECT_THAT(sizes(a, a * array(6, 6)), ElementsAre("6 6 6", "36 1"));
  EXPECT_THAT(sizes(a, exp(a) * log(a)), ElementsAre("36 1", "6 6 6"));
}

TEST_F(Planner, JoinsTheWorkAroundAReductionToItsSweep) {
  const auto x = array(5, 7);
  const auto y = array(5, 1).col(0);
  const auto v = array(7, 1).col(0);
  EXPECT_THAT(sizes(y, sqrt(sum(x % x, per_row)) / max(x, per_row) + y), ElementsAre("5 7"));
  EXPECT_THAT(sizes(y, 2 * exp(x) * (v + v) + 3 * y), ElementsAre("5 7"));
  EXPECT_THAT(sizes(y, x * exp(v)), ElementsAre("7 1", "5 7"));
  EXPECT_THAT(sizes(x, x - each_row(mean(x, per_col))), ElementsAre("5 7"));
  EXPECT_THAT(sizes(y, argmin(each_row(v) - array(5, 3) * array(3, 7), per_row)),
              ElementsAre("5 7 3"));
  EXPECT_THAT(sizes(v, argmin(array(5, 3) * array(3, 7), per_col)), ElementsAre("7 5 3"));
}

TEST_F(Planner, StoresNoProductUnderAReductionForTheSakeOfAnotherMerger) {
  const auto x = array(9, 4);
  const auto c = array(4, 4);
  EXPECT_THAT(sizes(array(9, 4), take_rows(c, argmin(x * trans(c), per_row))),
              ElementsAre("9 4 4", "9 4"));
  const auto kernels = plan(array(9, 1).col(0), max(x * c, per_row) + max(x * trans(c), per_row));
  ASSERT_EQ(kernels.size(), 2U);
  for (ir::kernel const& k : kernels) EXPECT_TRUE(k.has_product() && k.reduces == ir::lines::rows);
}

TEST_F(Planner, KeepsApartWhatNoOneSweepCanDo) {
  const auto x = array(6, 6);
  const auto y = array(6, 1).col(0);
  EXPECT_THAT(sizes(x, x / sum(x)), ElementsAre("36 1", "36 1"));
  EXPECT_THAT(sizes(y, x * y), ElementsAre("6 6", "6 1"));
  EXPECT_THAT(sizes(y, sum(x, per_row) + sum(x, per_col)), ElementsAre("6 6", "6 6"));
}

TEST_F(Planner, ComputesARepeatedProductOrReductionOnce) {
  const auto z = 2 * array(5, 3) * array(3, 7);
  EXPECT_THAT(sizes(array(5, 7), z % sigmoid(z)), ElementsAre("5 7 3"));
  const auto h = tanh(z);
  EXPECT_THAT(sizes(array(5, 7), h + h * array(7, 7)), ElementsAre("5 7 3", "5 7 7"));
  const auto e = exp(z - each_row(max(z, per_col)));
  const auto softmax = e / each_row(sum(e, per_col));
  EXPECT_THAT(sizes(array(5, 7), softmax), ElementsAre("5 7 3", "5 7"));
  EXPECT_EQ(plan(array(5, 7), softmax)[1].passes, 3);
}

TEST_F(Planner, DoesNotShareAProductThatAChainCanAvoid) {
  const auto ab = array(90, 80) * array(80, 70);
  for (ir::kernel const& k :
       plan(array(90, 1).col(0), ab * array(70, 1).col(0) + ab * array(70, 1).col(0))) {
    EXPECT_FALSE(k.has_product());
  }
}

TEST_F(Planner, ReadsEachArrayOnce) {
  const auto a = array(4, 4);
  const auto kernels = plan(array(4, 4), (a + 1) % a + exp(a));
  EXPECT_EQ(std::ranges::count(kernels[0].code, ir::op::array, &ir::instruction::code), 1);
}

TEST_F(Planner, KeysHoldNoSizeOrScalarButDoHoldWhatCoincides) {
  const auto a = array(8, 8);
  const auto same = key(array(8, 8), 2 * a + array(8, 8));
  EXPECT_EQ(key(array(13, 99), 7 * array(13, 99) + array(13, 99)), same);
  EXPECT_NE(key(array(8, 8), 2 * a + a), same);
  EXPECT_NE(key(a, 2 * a + array(8, 8)), same);
  EXPECT_NE(key(array(8, 8), 2 * a - array(8, 8)), same);
  EXPECT_NE(key(array(8, 8), 2 * a + array<double>(8, 8)), same);
  EXPECT_NE(key(array(8, 8), 2 * a + trans(array(8, 8))), same);
}

TEST_F(Planner, WidensIndicesForLargeArraysAndFarOffsets) {
  const auto huge = array(1 << 16, 1 << 16);
  EXPECT_FALSE(plan(array(9, 1).col(0), array(9, 1).col(0))[0].wide_indices);
  EXPECT_TRUE(plan(huge, 2 * huge)[0].wide_indices);
  EXPECT_TRUE(plan(array(1 << 16, 1).col(0), huge.col(40000))[0].wide_indices);
}

TEST_F(Planner, CutsAnyTreeToFitTheDevicesArguments) {
  constexpr int leaves = 50000;
  std::deque<matrix_view<float>> arrays;
  std::vector<detail::node> sum;
  for (int i = 0; i < leaves; ++i) {
    sum.push_back(detail::flatten(tree_of(arrays.emplace_back(array(2, 2))))[0]);
    if (i > 0) sum.push_back({.code = ir::op::add, .size = {2, 2}});
  }
  const auto kernels = plan(tree_of(array(2, 2)).elements(), detail::flat_tree(sum));
  EXPECT_LT(kernels.size(), leaves / 25);
  std::ptrdiff_t additions = 0;
  for (ir::kernel& k : kernels) {
    k.wide_indices = true;
    ir::number_buffer buffer{};
    ASSERT_LE(pack_numbers(k, {}, buffer).size() + 8 * (k.operands.size() + 1), argument_bytes);
    additions += std::ranges::count(k.code, ir::op::add, &ir::instruction::code);
  }
  EXPECT_EQ(additions, leaves - 1);
}

TEST_F(Planner, TakesATreeUpToItsLimitAndNoFurther) {
  const auto x = array(2, 2);
  std::vector<detail::node> tree(1 << 17, {.code = ir::op::tanh, .size = {2, 2}});
  tree[0] = detail::flatten(tree_of(x))[0];
  EXPECT_FALSE(plan(tree_of(x).elements(), detail::flat_tree(tree)).empty());
  tree.push_back(tree.back());
  EXPECT_THAT([&] { plan(tree_of(x).elements(), detail::flat_tree(tree)); },
              testing::ThrowsMessage<error>(testing::HasSubstr("the limit is 131072")));
}

TEST_F(Planner, GivesNoKernelOver128ArgumentsHoweverManyBytesFit) {
  detail::device_info info;
  info.kind = device_kind::gpu;
  info.limits.argument_bytes = 1 << 20;
  planning::planner roomy(device(info), {});
  std::deque<matrix_view<float>> arrays;
  std::vector<detail::node> sum;
  for (int i = 0; i < 400; ++i) {
    sum.push_back(detail::flatten(tree_of(arrays.emplace_back(array(2, 2))))[0]);
    if (i > 0) sum.push_back({.code = ir::op::add, .size = {2, 2}});
  }
  const auto target = array(2, 2);
  for (ir::kernel const& k : roomy.plan(graph_of(tree_of(target).elements(), sum)).kernels())
    EXPECT_LE(k.operands.size() + 2, 128U);  // With the numbers and a workspace.
}

TEST_F(Planner, CountsARepeatedArrayOnceAgainstThatLimit) {
  const auto x = array(2, 2);
  std::vector<detail::node> power(1, detail::flatten(tree_of(x))[0]);
  for (int i = 0; i < 100; ++i)
    power.insert(power.end(), {power[0], {.code = ir::op::multiply, .size = {2, 2}}});
  EXPECT_EQ(plan(tree_of(x).elements(), detail::flat_tree(power)).size(), 1U);
}

TEST_F(Planner, ComputesANodeOnceForAllItsUsers) {
  ir::graph g;
  const auto leaf = [&](std::int64_t rows, std::int64_t cols) {
    return g.array(tree_of(array(rows, cols)).elements());
  };
  const ir::value shared = ir::elementwise(ir::op::exp, {leaf(40, 30)});
  g.assign(leaf(40, 50), matmul(shared, leaf(30, 50)));
  g.assign(leaf(30, 50), matmul(transpose(shared), leaf(40, 50)));
  planning::kernel_list& planned = plan_all(g);
  EXPECT_EQ(planned.kernels().size(), 3U);
  EXPECT_THAT(planned.temporary_bytes(), ElementsAre(40 * 30 * 4));
}

TEST_F(Planner, ShiftsAgainForEachUserButComputesTheSourceOnce) {
  ir::graph g;
  const auto column = [&] { return g.array(tree_of(array(40, 1)).elements()); };
  const ir::value places =
      transpose(g.generate({ir::op::index, element_type::i64, ir::scalar_bits(std::int64_t{1})},
                           core::extents_of({1, 40})));
  const ir::value shifted = g.apply({ir::op::gather}, {column() + column(), places});
  const auto from = [&](std::int64_t first) {
    return g.view(shifted, {core::extents_of({38, 1}), shifted->layout().strides, first});
  };
  g.assign(tree_of(array(38, 1)).elements(), from(0) + from(1) + from(2));
  const std::span kernels = plan_all(g).kernels();
  ASSERT_EQ(kernels.size(), 2U);
  EXPECT_EQ(std::ranges::count(kernels[1].code, ir::op::gather, &ir::instruction::code), 3);
}

TEST_F(Planner, InvertsOnlyADivisorThatElementsShare) {
  const auto x = array(500, 300);
  const auto inverses = [&](auto const& value) {
    return std::ranges::count(plan(x, value)[0].code, ir::op::inverse, &ir::instruction::code);
  };
  EXPECT_EQ(inverses(x / 3), 1);
  EXPECT_EQ(inverses(x / each_row(sum(x, per_col))), 1);
  EXPECT_EQ(inverses(3 / x), 0);
}

TEST_F(Planner, ComputesEachResultOfACompositeInItsTarget) {
  const auto column = [&] { return tree_of(array<std::int64_t>(8, 1)).elements(); };
  EXPECT_THAT(plan_all(ir::in_place(ops::lu, {tree_of(array(8, 8)).elements(), column(), column(),
                                              tree_of(array<std::int32_t>(1, 1)).elements()}))
                  .temporary_bytes(),
              ElementsAre());
}

TEST_F(Planner, CutsLongChainsOfProductsAndOfFunctions) {
  const auto x = array(2, 2);
  std::vector<detail::node> tree(1, detail::flatten(tree_of(x))[0]);
  for (int i = 0; i < 1000; ++i)
    tree.insert(tree.end(), {tree[0], {.code = ir::op::product, .size = {2, 2}}});
  tree.insert(tree.end(), 1000, {.code = ir::op::tanh, .size = {2, 2}});
  const auto kernels = plan(tree_of(array(2, 2)).elements(), detail::flat_tree(tree));
  EXPECT_EQ(std::ranges::count_if(kernels, &ir::kernel::has_product), 1000);
  for (ir::kernel const& k : kernels) ASSERT_LE(k.code.size(), ir::kernel::most_instructions);
}

}  // namespace
}  // namespace atidlas
