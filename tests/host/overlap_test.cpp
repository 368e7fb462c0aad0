#include "ir/overlap.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atidlas/error.hpp>
#include <random>
#include <set>

namespace atidlas {
namespace {

using core::view;

std::multiset<std::int64_t> addresses(view const& v) {
  std::multiset<std::int64_t> result;
  for (std::int64_t i = 0; i < v.size.rows; ++i) {
    for (std::int64_t j = 0; j < v.size.cols; ++j) {
      result.insert(v.offset + i * v.row_stride + j * v.col_stride);
    }
  }
  return result;
}

bool share_an_address(view const& a, view const& b) {
  const auto others = addresses(b);
  return std::ranges::any_of(addresses(a), [&](std::int64_t at) { return others.contains(at); });
}

class Overlap : public testing::Test {
 protected:
  std::int64_t between(std::int64_t low, std::int64_t high) {
    return std::uniform_int_distribution<std::int64_t>(low, high)(random_);
  }

  view any_view() {
    return {.size = {between(0, 5), between(0, 5)},
            .offset = between(100, 130),
            .row_stride = between(-12, 12),
            .col_stride = between(-12, 12)};
  }

  view any_block(view const& whole) {
    const auto any_range = [&](std::int64_t extent) {
      const std::int64_t begin = between(0, extent);
      return range(begin, between(begin, extent));
    };
    const view block = block_of(whole, any_range(whole.size.rows), any_range(whole.size.cols));
    return between(0, 1) == 0 ? block : transposed(block);
  }

 private:
  std::mt19937 random_{1};
};

TEST_F(Overlap, IsNeverMissed) {
  int overlapping = 0;
  for (int trial = 0; trial < 50000; ++trial) {
    const view a = any_view();
    const view b = any_view();
    if (!share_an_address(a, b)) continue;
    ++overlapping;
    ASSERT_TRUE(ir::may_overlap(a, b)) << "trial " << trial;
  }
  EXPECT_GT(overlapping, 5000);
}

TEST_F(Overlap, IsExactForBlocksOfOneMatrix) {
  for (int trial = 0; trial < 20000; ++trial) {
    const view whole = core::dense_view(element_type::f32, {between(1, 9), between(1, 9)},
                                        trial % 2 == 0 ? layout::column_major : layout::row_major);
    const view a = any_block(whole);
    const view b = any_block(whole);
    ASSERT_EQ(ir::may_overlap(a, b), share_an_address(a, b)) << "trial " << trial;
  }
}

TEST_F(Overlap, TellsApartDiagonalsAndAlternatingElements) {
  const view whole = core::dense_view(element_type::f32, {8, 8}, layout::column_major);
  EXPECT_FALSE(ir::may_overlap(diagonal_of(whole, 0), diagonal_of(whole, 1)));
  EXPECT_FALSE(
      ir::may_overlap(block_of(whole, range(0, 8, 2), all), block_of(whole, range(1, 8, 2), all)));
  EXPECT_FALSE(
      ir::may_overlap(block_of(whole, all, range(0, 8, 2)), block_of(whole, all, range(1, 8, 2))));
}

TEST_F(Overlap, OfAViewWithItselfIsExact) {
  for (int trial = 0; trial < 20000; ++trial) {
    const view v = any_view();
    const auto all_of_them = addresses(v);
    const bool repeats =
        std::set(all_of_them.begin(), all_of_them.end()).size() < all_of_them.size();
    ASSERT_EQ(ir::overlaps_itself(v), repeats) << "trial " << trial;
  }
}

TEST(Bounds, AreCheckedByTheExactExtentWithoutOverflow) {
  const view v{.size = {3, 2}, .offset = 1, .row_stride = 2, .col_stride = 10};
  EXPECT_NO_THROW(core::check_bounds(v, 16));
  EXPECT_THROW(core::check_bounds(v, 15), shape_error);
  EXPECT_THROW(core::check_bounds({.size = {2, 1}, .row_stride = -1}, 16), shape_error);
  EXPECT_THROW(core::check_bounds({.size = {5, 1}, .row_stride = std::int64_t{1} << 62}, 16),
               shape_error);
}

}  // namespace
}  // namespace atidlas
