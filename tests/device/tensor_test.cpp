#include <gmock/gmock.h>

#include <atidlas/atidlas.hpp>
#include <numeric>
#include <sstream>

#include "support/devices.hpp"

namespace {

namespace ad = atidlas;
using ad::all;
using ad::axes;
using ad::range;
using std::int64_t;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using values = std::vector<float>;

/// Element `at` of a row-major array.
float element(int64_t at) { return static_cast<float>(at * 7 % 11 - 5); }

values elements(int64_t count) {
  values result(count);
  for (int64_t at = 0; at < count; ++at) result[at] = element(at);
  return result;
}

/// `f` at each place of these extents, in row-major order.
template <std::size_t Rank, class F>
values tabulated(std::array<int64_t, Rank> const& extents, F f) {
  values result(std::reduce(extents.begin(), extents.end(), int64_t{1}, std::multiplies()));
  for (int64_t at = 0; float& each : result) {
    std::array<int64_t, Rank> place{};
    for (int64_t axis = Rank, rest = at++; axis-- > 0; rest /= extents[axis])
      place[axis] = rest % extents[axis];
    each = static_cast<float>(std::apply(f, place));
  }
  return result;
}

template <class F>
float total(int64_t count, F term) {
  float sum = 0;
  for (int64_t i = 0; i < count; ++i) sum += term(i);
  return sum;
}

template <class Work>
int64_t launches_of(ad::context const& where, Work work) {
  const int64_t before = where.statistics().launches;
  work();
  return where.statistics().launches - before;
}

class Tensors : public testing::TestWithParam<bool> {
 protected:
  static float at(int64_t b, int64_t h, int64_t n, int64_t d) {
    return element(((b * 3 + h) * 5 + n) * 4 + d);
  }

  // NOLINTBEGIN(*-non-private-member-variables-in-classes)
  ad::context where = GetParam() ? test::gpu_like_context() : ad::default_context();
  ad::tensor<float, 4> t{{2, 3, 5, 4}, elements(120), where};
  // NOLINTEND(*-non-private-member-variables-in-classes)
};
INSTANTIATE_TEST_SUITE_P(OnEachKindOfDevice, Tensors, testing::Bool());

TEST_P(Tensors, AreRowMajorAndStartAsZeros) {
  EXPECT_EQ(t.extent(1), 3);
  EXPECT_EQ(t.extent(-1), 4);
  EXPECT_EQ(t.stride(1), 20);
  EXPECT_EQ(t.size(), 120);
  EXPECT_EQ(t.at(1, 2, 3, 1), at(1, 2, 3, 1));
  EXPECT_EQ((ad::tensor<float, 3>({2, 1, 3}, where).to_host()), values(6));
  EXPECT_EQ((ad::tensor<float, 3>().size()), 0);
}

TEST_P(Tensors, SliceToMatricesVectorsAndTensors) {
  const ad::matrix_view<float> matrix = t(1, all, 2, range(3, -1, -2));
  EXPECT_EQ(matrix.at(2, 1), at(1, 2, 2, 1));
  const ad::vector_view<float> line = t(1, 0, all, 3);
  EXPECT_EQ(line.at(4), at(1, 0, 4, 3));
  const ad::tensor_view<float, 3> part = t(all, range(1, 3), 4, all);
  EXPECT_EQ(part.to_host(),
            tabulated<3>({2, 2, 4}, [](auto b, auto h, auto d) { return at(b, h + 1, 4, d); }));

  part.copy_from(values(16, 9));
  EXPECT_EQ(t.to_host(), tabulated<4>({2, 3, 5, 4}, [](auto b, auto h, auto n, auto d) {
              return h > 0 && n == 4 ? 9 : at(b, h, n, d);
            }));
}

TEST_P(Tensors, BroadcastAgainstVectorsMatricesAndOneAnotherInOneKernel) {
  const ad::vector<float> bias(elements(4), where);
  const ad::matrix<float> grid(ad::cast<float>(ad::row_index(5, 4)), where);
  const ad::tensor<float, 4> scale({2, 1, 5, 1}, elements(10), where);
  ad::tensor<float, 4> y({2, 3, 5, 4}, where);
  EXPECT_EQ(launches_of(where, [&] { y = t % scale + bias - grid; }), 1);
  EXPECT_EQ(y.to_host(), tabulated<4>({2, 3, 5, 4}, [](auto b, auto h, auto n, auto d) {
              return at(b, h, n, d) * element(b * 5 + n) + element(d) - static_cast<float>(n);
            }));
  y = bias;
  y += 1;
  EXPECT_EQ(y.at(1, 1, 1, 2), element(2) + 1);
}

TEST_P(Tensors, PermuteExpressionsAndThemselves) {
  const values expected =
      tabulated<4>({4, 3, 2, 5}, [](auto d, auto h, auto b, auto n) { return 2 * at(b, h, n, d); });
  const ad::tensor<float, 4> turned = permute(2 * t, {3, 1, 0, 2});
  EXPECT_EQ(turned.to_host(), expected);
  t = 2 * permute(t, {-1, 1, 0, 2});
  EXPECT_EQ(t.to_host(), expected);
}

TEST_P(Tensors, ReduceOverAnyAxes) {
  const ad::tensor<float, 2> apart = sum(t % t, axes{0, 2});
  EXPECT_EQ(apart.to_host(), tabulated<2>({3, 4}, [](auto h, auto d) {
              return total(10, [&](auto i) { return std::pow(at(i / 5, h, i % 5, d), 2.0F); });
            }));
  const ad::vector<float> heads = sum(t, axes{0, 2, 3});
  EXPECT_EQ(heads.to_host(), tabulated<1>({3}, [](auto h) {
              return total(40, [&](auto i) { return at(i / 20, h, i / 4 % 5, i % 4); });
            }));
  EXPECT_EQ(sum(t).get(), total(120, element));
  EXPECT_EQ(argmax(t).get(), 3);
}

// Few long lines are cut into slices, and each matrix of the batch needs partial sums of its own.
TEST_P(Tensors, ReduceLongLinesOfABatchInSlices) {
  constexpr int64_t length = 100003;
  const ad::tensor<float, 3> x({2, length, 3}, elements(6 * length), where);
  ad::tensor<float, 2> sums({2, 3}, where);
  const auto statement = assign(sums, sum(x, axes{1}));
  const int64_t launches = launches_of(where, [&] {
    GetParam() ? run(statement, ad::gemv::parameters{.split_depth = 256, .split_groups = 8})
               : run(statement, ad::gemv_cpu::parameters{.split_depth = 4096, .split_groups = 4});
  });
  EXPECT_EQ(launches, 2);
  EXPECT_EQ(sums.to_host(), tabulated<2>({2, 3}, [](auto b, auto d) {
              return total(length, [&](auto i) { return element((b * length + i) * 3 + d); });
            }));
}

TEST_P(Tensors, NormalizeAlongAnyAxisInOneKernel) {
  ad::tensor<float, 4> y({2, 3, 5, 4}, where);
  EXPECT_EQ(launches_of(where, [&] { y = t - sum(t, axes{1}.keep()); }), 1);
  EXPECT_EQ(y.to_host(), tabulated<4>({2, 3, 5, 4}, [](auto b, auto h, auto n, auto d) {
              return at(b, h, n, d) - total(3, [&](auto i) { return at(b, i, n, d); });
            }));
}

TEST_P(Tensors, MultiplyTheirLastTwoAxesWithTheWorkAboveInOneKernel) {
  // The heads lie between the rows, as they do in attention, and one batch of keys serves both.
  const auto queries = permute(t, {0, 2, 1, 3});
  const auto keys = queries(range(0, 1), all, all, all);
  ad::tensor<float, 4> scores({2, 5, 3, 3}, where);
  EXPECT_EQ(launches_of(where, [&] { scores = queries * trans(keys) + 1; }), 1);
  EXPECT_EQ(scores.to_host(), tabulated<4>({2, 5, 3, 3}, [](auto b, auto h, auto i, auto j) {
              return 1 + total(4, [&](auto d) { return at(b, i, h, d) * at(0, j, h, d); });
            }));
}

TEST_P(Tensors, FuseWithOtherStatements) {
  ad::tensor<float, 4> squares({2, 3, 5, 4}, where);
  ad::tensor<float, 3> sums({2, 3, 5}, where);
  EXPECT_EQ(launches_of(
                where, [&] { fuse(assign(squares, t % t), assign(sums, sum(squares, axes{-1}))); }),
            1);
  EXPECT_EQ(sums.at(1, 2, 3), total(4, [](auto d) { return std::pow(at(1, 2, 3, d), 2.0F); }));
}

TEST_P(Tensors, ReshapeInRowMajorOrder) {
  const ad::tensor<float, 3> joined = reshape(permute(t, {0, 2, 1, 3}), {2, 5, 12});
  EXPECT_EQ(joined.to_host(), tabulated<3>({2, 5, 12}, [](auto b, auto n, auto i) {
              return at(b, i / 4, n, i % 4);
            }));
  const ad::vector<float> flat = reshape(t, {120});
  EXPECT_EQ(flat.to_host(), elements(120));
}

TEST(Tensor, OfOneAxisBroadcastsBesideAMatrix) {
  ad::matrix<float> m{{1, 2}, {3, 6}};
  const ad::tensor<float, 2> centred = m - sum(m, axes{0});
  EXPECT_THAT(centred.to_host(), ElementsAre(-3, -6, -1, -2));
  m = each_row(sum(m, axes{0}));
  EXPECT_THAT(m.to_host(), ElementsAre(4, 4, 8, 8));
}

TEST(Tensor, SaysWhatDoesNotFit) {
  const ad::tensor<float, 3> a({2, 3, 4});
  const ad::tensor<float, 3> b({2, 4, 3});
  const auto refuses = [](auto const& work, char const* why) {
    EXPECT_THAT(work, ThrowsMessage<ad::shape_error>(HasSubstr(why)));
  };
  refuses([&] { a + b; }, "'+' to 2x3x4 and 2x4x3");
  refuses([&] { a* a; }, "4 columns but the right has 3 rows");
  refuses([&] { sum(a, axes{3}); }, "no axis 3 in an array of rank 3");
  refuses([&] { permute(a, {0, 1, 1}); }, "one axis twice");
  refuses([&] { a(2, all, all); }, "index 2 along an axis of extent 2");
  refuses([&] { max(a(all, range(0, 0), all), axes{1}); }, "max of no elements");
  refuses([&] { ad::tensor<float, 3>({2, 4, 3})(all, all, all) = a; }, "2x3x4 to 2x4x3");
  refuses([&] { ad::tensor<float, 3>({2, -1, 3}); }, "negative");
  refuses([&] { ad::tensor<float, 3>({1, 3, 4}) += a; }, "2x3x4 to 3x4");
  refuses([&] { ad::tensor<float, 3>() = a(0, all, all); }, "3x4 to 0x0x0");
  refuses([&] { reshape(a, {5, 5}); }, "2x3x4 to 5x5");
  refuses([&] { ad::tensor<float, 3>({2, 2, 2}, values(7)); }, "2x2x2 tensor has 8 elements");
}

TEST(Tensor, PrintsNestedAsNumPyDoes) {
  std::ostringstream text;
  text << ad::tensor<int, 4>({2, 2, 1, 2}, std::vector{1, 2, 3, 4, 5, 6, 7, 8});
  EXPECT_EQ(text.str(), "[[[[1, 2]],\n\n  [[3, 4]]],\n\n\n [[[5, 6]],\n\n  [[7, 8]]]]");
}

TEST(Tensor, ACopyIsItsOwnAndAViewFollowsAssignment) {
  ad::tensor<int, 1> x({3}, std::vector{1, 2, 3});
  const ad::tensor<int, 1> copy = x;
  const ad::vector_view<int> tail = x(range(1, 3));
  x = ad::tensor<int, 1>(2 * copy);
  EXPECT_THAT(copy.to_host(), ElementsAre(1, 2, 3));
  EXPECT_THAT(tail.to_host(), ElementsAre(4, 6));
}

}  // namespace
