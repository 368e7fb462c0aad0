#include "support/host_reductions.hpp"

namespace test {
namespace {

using testing::Each;
using testing::ElementsAre;
using batch = ad::batch<float>;
using matrix = ad::matrix<float>;

/// A batch, and each of its matrices on the host.
struct mirrored {
  mirrored(int count, int64_t rows, int64_t cols, unsigned seed,
           ad::context const& where = ad::default_context()) {
    std::vector<float> cells;
    for (int at = 0; at < count; ++at) {
      host_matrix const& one = host.emplace_back(small_integers(rows, cols, 1000 * seed + at));
      for (int64_t cell = 0; cell < rows * cols; ++cell) {
        cells.push_back(static_cast<float>(one(cell % rows, cell / rows)));
      }
    }
    device = batch(count, rows, cols, cells, where);
  }

  std::vector<host_matrix> host;
  batch device;
};

testing::AssertionResult each_holds(batch const& actual, int count,
                                    std::function<host_matrix(int)> const& expected) {
  if (actual.count() != count) return testing::AssertionFailure() << "it has " << actual.count();
  for (int at = 0; at < count; ++at) {
    if (auto result = holds(actual[at], expected(at)); !result)
      return result << " in matrix " << at;
  }
  return testing::AssertionSuccess();
}

TEST(Batch, IsAValueWhoseMatricesAreViews) {
  batch p(2, 1, 2, std::vector<float>{1, 2, 3, 4});
  const batch copy = p;
  EXPECT_THAT((std::array{p.count(), p.rows(), p.cols(), p.size()}), ElementsAre(2, 1, 2, 4));
  p[1] = p[1] + 10 * p[0];
  EXPECT_THAT(p.to_host(), ElementsAre(1, 2, 13, 24));
  EXPECT_THAT(copy.to_host(), ElementsAre(1, 2, 3, 4));

  const ad::matrix_view<float> first = p[0];
  p = batch(3, 2, 2) + 1;
  EXPECT_THAT(p.to_host(), testing::AllOf(testing::SizeIs(12), Each(1)));
  EXPECT_TRUE(holds(first, {{1, 2}}));
  EXPECT_THAT([&] { return p[3]; }, throws<ad::shape_error>("3"));
  EXPECT_THAT([&] { return p[-1]; }, throws<ad::shape_error>("-1"));
}

TEST(Batch, ProductsAndTheWorkAboveThemAreOneLaunch) {
  for (ad::context const& where : both_contexts()) {
    for (const int count : {1, 7, 100}) {
      const mirrored p(count, 20, 12, 1, where);
      const mirrored q(count, 12, 36, 2, where);
      mirrored r(count, 20, 36, 3, where);
      EXPECT_EQ(launches_in([&] { r.device = 2 * p.device * q.device - r.device; }, where), 1);
      EXPECT_TRUE(each_holds(r.device, count, [&](int at) {
        const host_matrix sums = product(p.host[at], q.host[at]);
        return host_matrix(20, 36,
                           [&](int64_t i, int64_t j) { return 2 * sums(i, j) - r.host[at](i, j); });
      }));
    }
  }
}

TEST(Batch, ElementwiseWorkIsOneLaunchAndAMatrixServesThemAll) {
  const host_matrix shared = small_integers(19, 7, 1);
  for (ad::context const& where : both_contexts()) {
    const matrix m = shared.as_matrix<float>(where);
    const ad::scalar<float> s(3, where);
    mirrored p(5, 19, 7, 2, where);
    const mirrored q(5, 7, 19, 3, where);
    const auto step = [&] { p.device = s * p.device % m + trans(q.device) - each_row(m.row(0)); };
    EXPECT_EQ(launches_in(step, where), 1);
    EXPECT_TRUE(each_holds(p.device, 5, [&](int at) {
      return host_matrix(19, 7, [&](int64_t i, int64_t j) {
        return 3 * p.host[at](i, j) * shared(i, j) + q.host[at](j, i) - shared(0, j);
      });
    }));
  }
}

TEST(Batch, AMatrixOrATransposeMayBeEitherFactor) {
  const mirrored p(5, 19, 7, 1);
  const host_matrix left = small_integers(11, 19, 2);
  const host_matrix right = small_integers(7, 1, 3);
  batch r;
  EXPECT_EQ(launches_in([&] { r = left.as_matrix<float>() * p.device; }), 1);
  EXPECT_TRUE(each_holds(r, 5, [&](int at) { return product(left, p.host[at]); }));
  EXPECT_EQ(launches_in([&] { r = p.device * right.as_matrix<float>(); }), 1);
  EXPECT_TRUE(each_holds(r, 5, [&](int at) { return product(p.host[at], right); }));
  EXPECT_EQ(launches_in([&] { r = trans(p.device) * p.device; }), 1);
  EXPECT_TRUE(
      each_holds(r, 5, [&](int at) { return product(transposed(p.host[at]), p.host[at]); }));

  r = trans(left.as_matrix<float>() * p.device * right.as_matrix<float>());
  EXPECT_TRUE(each_holds(
      r, 5, [&](int at) { return transposed(product(product(left, p.host[at]), right)); }));
}

TEST(Batch, MayBeItsOwnOperand) {
  const mirrored start(6, 37, 37, 1);
  batch p = start.device;
  p = p * p;
  EXPECT_TRUE(each_holds(p, 6, [&](int at) { return product(start.host[at], start.host[at]); }));
  p = start.device;
  p = trans(p);
  EXPECT_TRUE(each_holds(p, 6, [&](int at) { return transposed(start.host[at]); }));
  p = start.device;
  p = p - p[2];
  EXPECT_TRUE(each_holds(p, 6, [&](int at) {
    return host_matrix(
        37, 37, [&](int64_t i, int64_t j) { return start.host[at](i, j) - start.host[2](i, j); });
  }));
}

TEST(Batch, IsReducedAsAWhole) {
  for (ad::context const& where : both_contexts()) {
    mirrored p(9, 19, 7, 1, where);
    double total = 0;
    for (host_matrix const& one : p.host) total += reduced(one, sum_of)(0);
    EXPECT_EQ(sum(p.device).get(), total);
    p.device[5](ad::range(3, 4), ad::range(2, 3)).copy_from(std::vector<float>{50});
    EXPECT_EQ(argmax(p.device).get(), 5 * 19 * 7 + 2 * 19 + 3);
  }
  const batch ones = batch(4, 3, 2) + 1;
  EXPECT_EQ(mean(ones + matrix{{1, 2}, {3, 4}, {5, 9}}).get(), 5);
  EXPECT_EQ(sum(ones * trans(ones)).get(), 4 * 9 * 2);
}

// A GPU's grid has at most 65535 work-groups along its last dimension.
TEST(Batch, MayHaveVeryManyMatricesOrNone) {
  constexpr int count = 70001;
  batch p(count, 2, 2, std::vector<float>(std::size_t{4} * count, 3));
  p = p * p;
  EXPECT_THAT(p.to_host(), Each(18));

  const batch none(0, 2, 2);
  EXPECT_EQ(launches_in([&] { p = none * none + 1; }), 0);
  EXPECT_EQ(p.count(), 0);
  EXPECT_EQ(sum(none).get(), 0);
  p = batch(3, 2, 0) * batch(3, 0, 2) + 1;
  EXPECT_THAT(p.to_host(), testing::AllOf(testing::SizeIs(12), Each(1)));
}

TEST(Batch, RefusesShapesThatDoNotFit) {
  batch p(3, 4, 4);
  const batch more(5, 4, 4);
  EXPECT_THAT([&] { return p + more; }, throws<ad::shape_error>("3", "5"));
  EXPECT_THAT([&] { return p * more; }, throws<ad::shape_error>("3", "5"));
  EXPECT_THROW(p * batch(1, 4, 4), ad::shape_error);
  EXPECT_THAT([&] { return p * batch(3, 6, 4); }, throws<ad::shape_error>("4", "6"));
  EXPECT_THAT([&] { return p + matrix(4, 7); }, throws<ad::shape_error>("4x7"));
  EXPECT_THROW(ad::run(assign(p, more)), ad::shape_error);
  EXPECT_THAT([] { return batch(-2, 4, 4); }, throws<ad::shape_error>("-2"));
  EXPECT_THROW(batch(2, 2, 2, std::vector<float>(7)), ad::shape_error);
  EXPECT_THROW(batch(int64_t{1} << 40, 1 << 20, 1 << 20), ad::out_of_memory);
}

}  // namespace
}  // namespace test
