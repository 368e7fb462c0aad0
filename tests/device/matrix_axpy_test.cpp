#include "support/devices.hpp"
#include "support/guarded.hpp"
#include "support/sampling.hpp"
#include "support/sandbox.hpp"

namespace test {
namespace {

using parameters = ad::matrix_axpy::parameters;
using shapes = std::vector<ad::shape>;
constexpr auto by_rows = ad::layout::row_major;

shapes ragged() { return {{67, 37}, {131, 2}, {2, 71}, {0, 5}, {5, 0}}; }

/// One statement with every kind of operand: the target, one like it, one of the other layout, both
/// broadcasts, an index, and a mask.
template <class T>
void expect_right(parameters const& p, ad::context const& where, shapes const& all,
                  arrangement how) {
  for (const ad::shape size : all) {
    const host_matrix a = small_integers(size.rows, size.cols, 1);
    const host_matrix b = small_integers(size.rows, size.cols, 2);
    const host_matrix c = small_integers(size.rows, size.cols, 3);
    const host_matrix u = small_integers(size.rows, 1, 4);
    const host_matrix v = small_integers(size.cols, 1, 5);
    arrangement other = how;
    other.order = how.order == by_rows ? ad::layout::column_major : by_rows;
    const guarded<T> on_a(a, how, where);
    const guarded<T> on_b(b, other, where);
    const guarded<T> on_c(c, how, where);
    const guarded<T> on_u(u, {.offset = how.offset}, where);
    const guarded<T> on_v(v, {.offset = how.offset}, where);

    ad::run(ad::assign(on_c.view(), ad::where(on_a.view() > 0, on_b.view(), 2 * on_c.view()) +
                                        ad::outer(on_u.view().col(0), on_v.view().col(0)) +
                                        ad::row_index(size.rows, size.cols)),
            p);
    const host_matrix expected(size.rows, size.cols, [&](int64_t i, int64_t j) {
      return (a(i, j) > 0 ? b(i, j) : 2 * c(i, j)) + u(i) * v(j) + static_cast<double>(i);
    });
    ASSERT_TRUE(on_c.holds(expected)) << size.rows << "x" << size.cols << ", " << describe(how);
  }
}

class MatrixAxpy : public testing::TestWithParam<ad::fetch_policy> {
 protected:
  static parameters with_width(int width) {
    return {.vector_width = width,
            .group_rows = 4,
            .group_cols = 2,
            .row_groups = 2,
            .col_groups = 3,
            .fetch = GetParam()};
  }
};

TEST_P(MatrixAxpy, TakesEveryVectorWidthAtOddOffsets) {
  for (const int width : exhaustive() ? std::vector{1, 2, 4, 8, 16} : std::vector{1, 16}) {
    for (const int offset : {1, 2, 3}) {
      expect_right<float>(with_width(width), ad::default_context(), ragged(),
                          {.offset = offset, .padding = 1});
    }
  }
}

TEST_P(MatrixAxpy, UsesAlignedAccessesWhereItCan) {
  expect_right<float>(with_width(8), gpu_like_context(), {{67, 39}, {131, 3}}, {.padding = 1});
  expect_right<double>(with_width(2), gpu_like_context(), {{67, 39}},
                       {.order = by_rows, .padding = 1});
}

TEST_P(MatrixAxpy, TakesAnyStrideAndUnitSize) {
  expect_right<float>(with_width(4), ad::default_context(), ragged(),
                      {.step = 3, .reversed = true});
  expect_right<float>(with_width(4), ad::default_context(), {{1, 1}, {1, 67}, {67, 1}}, {});
}

INSTANTIATE_TEST_SUITE_P(Policies, MatrixAxpy,
                         testing::Values(ad::fetch_policy::strided, ad::fetch_policy::contiguous,
                                         ad::fetch_policy::local, ad::fetch_policy::interleaved),
                         [](auto const& each) {
                           return std::string(enumerator_names(each.param).at(each.index));
                         });

TEST(MatrixAxpySpace, IsRightThroughout) {
  const auto fits = [](parameters const& p) {
    return p.group_rows * p.group_cols <= 256 &&
           (p.fetch != ad::fetch_policy::local || p.group_rows * p.vector_width <= 64);
  };
  for (int turn = 0;
       parameters const& p : sample_valid<ad::matrix_axpy>(exhaustive() ? 40 : 2, 3, fits)) {
    SCOPED_TRACE(testing::PrintToString(ad::detail::values_of(p)));
    expect_right<float>(p, gpu_like_context(), {{259, 135}, {3, 7}},
                        {.offset = turn++ % 2, .padding = 1});
  }
}

TEST(MatrixAxpyEdges, UpdatesEachByteOnceAroundWholeCacheLines) {
  const parameters p{
      .vector_width = 16, .steps = 9, .fetch = ad::fetch_policy::contiguous, .prefetch = 32};
  for (const int64_t size : {15, 63, 64, 65, 81, 333}) {
    std::vector<std::uint8_t> bytes(400, 1);
    ad::vector<std::uint8_t> x(bytes);
    const auto part = x(ad::range(3, 3 + size));
    ad::run(ad::assign(part, part + part), p);
    std::fill_n(bytes.begin() + 3, size, 2);
    EXPECT_EQ(x.to_host(), bytes) << size;
  }
}

TEST(MatrixAxpyEdges, WritesNothingPastTheEnd) {
  ad::vector<float> cells(std::vector<float>(256, -1));
  cells(ad::range(9, 16)) += 2 * ad::vector<float>(std::vector<float>(7, 1));
  EXPECT_TRUE(holds(cells, {256, 1, [](int64_t i, int64_t) { return i >= 9 && i < 16 ? 1 : -1; }}));
}

}  // namespace
}  // namespace test
