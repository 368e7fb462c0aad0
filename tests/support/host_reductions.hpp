#pragma once

#include <array>
#include <vector>

#include "support/devices.hpp"
#include "support/host_matrix.hpp"

namespace test {

/// The elements that are reduced to one result.
using line = std::vector<double>;
using line_rule = std::function<double(line const&)>;

// As in NumPy: the first NaN wins, and then the first of a tie.
double sum_of(line const& values);
double mean_of(line const& values);
double norm_of(line const& values);
double max_of(line const& values);
double min_of(line const& values);
double argmax_of(line const& values);
double argmin_of(line const& values);

host_matrix transposed(host_matrix const& a);

/// One result, of all the elements taken down the columns.
host_matrix reduced(host_matrix const& a, line_rule const& rule);
/// A column of results.
host_matrix reduced(host_matrix const& a, line_rule const& rule, ad::per_row_t);
host_matrix reduced(host_matrix const& a, line_rule const& rule, ad::per_col_t);

/// Row `g` is the sum of the rows whose label is `g`.
host_matrix grouped(host_matrix const& values, host_matrix const& labels, int64_t groups);

/// From 0 up to `limit`, in no order.
host_matrix indices_below(int64_t limit, int64_t count, unsigned seed);

/// A target for a reduction of `a`. It holds 77, so that a result which is never written shows.
template <class T>
ad::scalar<T> target_for(host_matrix const& /*a*/, ad::context const& where) {
  ad::scalar<T> target(where);
  target.copy_from(std::vector<T>(1, static_cast<T>(77)));
  return target;
}

template <class T, class Axis>
ad::vector<T> target_for(host_matrix const& a, ad::context const& where, Axis /*axis*/) {
  const int64_t size = std::is_same_v<Axis, ad::per_row_t> ? a.rows() : a.cols();
  return ad::vector<T>(std::vector<T>(size, static_cast<T>(77)), where);
}

template <class T>
testing::AssertionResult holds(ad::scalar<T> const& actual, host_matrix const& expected,
                               double tolerance = 0) {
  return same({1, 1, [&](int64_t, int64_t) { return actual.get(); }}, expected, tolerance);
}

/// Two passes over each row, the second of which needs the first, and then a store in place.
void expect_rows_fed_back(auto const& p, host_matrix const& values, auto const& a) {
  const auto lowered = a - each_col(max(a, ad::per_row));
  ad::run(assign(a, lowered + each_col(sum(lowered, ad::per_row))), p);
  const host_matrix tops = reduced(values, max_of, ad::per_row);
  const host_matrix sums = reduced(values, sum_of, ad::per_row);
  EXPECT_TRUE(holds(a, {a.rows(), a.cols(), [&](int64_t i, int64_t j) {
                          return values(i, j) + sums(i) -
                                 static_cast<double>(a.cols() + 1) * tops(i);
                        }}));
}

/// The default context, and one that takes the kernels of a GPU.
inline std::array<ad::context, 2> both_contexts() {
  return {ad::default_context(), gpu_like_context()};
}

inline constexpr std::array both_layouts{ad::layout::column_major, ad::layout::row_major};

}  // namespace test
