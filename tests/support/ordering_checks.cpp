#include "support/ordering_checks.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <random>
#include <vector>

#include "support/sandbox.hpp"

namespace test {
namespace {

using std::int64_t;
using floats = std::vector<float>;
using places = std::vector<int64_t>;
using matrix = ad::matrix<float>;

constexpr int64_t lines = 3;

/// From 0 up to below `end`.
template <class T>
std::vector<T> integers(int64_t count, int64_t end) {
  std::minstd_rand random(count);
  std::vector<T> all(count);
  for (T& each : all) each = static_cast<T>(random() % end);
  return all;
}

places stable_order(floats const& columns, int64_t length, int64_t count, float sign) {
  places all;
  for (int64_t j = 0; j < lines; ++j) {
    places order(length);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int64_t i) { return sign * columns[j * length + i]; });
    all.insert(all.end(), order.begin(), order.begin() + count);
  }
  return all;
}

void expect_scans(int64_t length, ad::context const& where) {
  floats sums = integers<float>(length * lines, 5);
  matrix a(length, lines, sums, where);
  matrix turned = trans(a);
  for (int64_t e = 0; e < length * lines; ++e) sums[e] += e % length > 0 ? sums[e - 1] : 0;
  a = cumsum(a);
  turned = cumsum(turned, ad::per_row);
  EXPECT_EQ(a.to_host(), sums);
  EXPECT_EQ(matrix(trans(turned)).to_host(), sums);
}

/// The terms are differences, so that the sum of their running sums is small enough to be exact.
void expect_reduced_scans(int64_t length, ad::context const& where) {
  const floats running = integers<float>(length * lines, 50);
  floats host = running;
  floats sums(lines);
  for (int64_t e = 0; e < length * lines; ++e) {
    if (e % length > 0) host[e] -= running[e - 1];
    sums[e / length] += running[e];
  }
  const matrix a(length, lines, host, where);
  EXPECT_EQ(ad::vector<float>(sum(cumsum(a), ad::per_col)).to_host(), sums);
}

template <class T>
void expect_sorts(int64_t length, ad::context const& where) {
  const floats host = integers<float>(length * lines, 256);
  const ad::matrix<T> a(length, lines, integers<T>(length * lines, 256), where);
  EXPECT_EQ(ad::matrix<int64_t>(sort_index(a)).to_host(), stable_order(host, length, length, 1));
}

void expect_top_k(int64_t length, ad::context const& where) {
  constexpr int64_t count = 7;
  length += 512;  // A shorter line is only sorted.
  const floats host = integers<float>(length * lines, 300);
  const matrix a(length, lines, host, where);
  EXPECT_EQ(top_k(a, count).indices().to_host(), stable_order(host, length, count, -1));
}

void expect_finds(int64_t length, ad::context const& where) {
  const floats host = integers<float>(length, 2);
  places expected;
  for (int64_t i = 0; i < length; ++i) {
    if (host[i] != 0) expected.push_back(i);
  }
  EXPECT_EQ(find(ad::vector<float>(host, where)).to_host(), expected);
}

void expect_searches(int64_t length, ad::context const& where) {
  const floats ordered{1, 1, 2, 4, 7};
  const floats values = integers<float>(length, 9);
  places expected;
  for (const float each : values)
    expected.push_back(std::ranges::lower_bound(ordered, each) - ordered.begin());
  const ad::vector<int64_t> found =
      searchsorted(ad::vector<float>(ordered, where), ad::vector<float>(values, where));
  EXPECT_EQ(found.to_host(), expected);
}

/// Into a target of a few rows, and then into one of many more than are named.
template <class T>
void expect_puts(int64_t length, bool adds, ad::context const& where) {
  for (const int64_t spacing : {int64_t{1}, 2 * length}) {
    std::vector indices = integers<std::int32_t>(length, 5);
    for (std::int32_t& each : indices) each *= static_cast<std::int32_t>(spacing);
    const std::vector values = integers<T>(length + 1, 100);
    std::vector<T> expected(5 * spacing);
    for (int64_t i = 0; i < length; ++i)
      expected[indices[i]] = values[i] + (adds ? expected[indices[i]] : 0);
    ad::vector<T> target(5 * spacing, where);
    const ad::vector<T> source(values, where);
    const auto rows = take_rows(target, ad::vector<std::int32_t>(indices, where));
    adds ? rows += source(ad::range(0, length)) : rows = source(ad::range(0, length));
    EXPECT_EQ(target.to_host(), expected);
  }
}

/// Half of the rows go to one, and so make a long run.
void expect_added_rows(int64_t length, ad::context const& where) {
  constexpr int64_t rows = 9;
  constexpr int64_t width = 11;
  std::vector indices = integers<std::int32_t>(length, 2 * rows);
  for (std::int32_t& each : indices) each = std::min<std::int32_t>(each, rows - 1);
  const floats values = integers<float>(length * width, 100);
  floats expected(rows * width);
  for (int64_t e = 0; e < length * width; ++e)
    expected[indices[e / width] * width + e % width] += values[e];
  matrix target(width, rows, where);
  take_cols(target, ad::vector<std::int32_t>(indices, where)) +=
      matrix(width, length, values, where);
  EXPECT_EQ(target.to_host(), expected);
}

}  // namespace

std::span<const std::string_view> ordering_operations() {
  static constexpr auto names =
      std::to_array<std::string_view>({"scan", "compress", "sort", "radix_pass", "top_k",
                                       "searchsorted", "combine_runs", "put_rows"});
  return names;
}

void expect_ordering(std::string_view operation, int64_t length, ad::context const& where) {
  SCOPED_TRACE(testing::Message() << operation << " of " << length);
  if (operation == "scan") expect_scans(length, where);
  if (operation == "scan") expect_reduced_scans(length, where);
  if (operation == "compress") expect_finds(length, where);
  if (operation == "sort" || (operation == "radix_pass" && exhaustive()))
    expect_sorts<float>(length, where);
  // Bytes take one pass, and a simulator takes seconds for each.
  if (operation == "radix_pass") expect_sorts<std::uint8_t>(length, where);
  if (operation == "top_k") expect_top_k(length, where);
  if (operation == "searchsorted") expect_searches(length, where);
  if (operation == "combine_runs") expect_puts<float>(length, /*adds=*/true, where);
  if (operation == "put_rows") {
    expect_puts<float>(length, /*adds=*/false, where);
    expect_puts<float>(length, /*adds=*/true, where);
    expect_puts<int64_t>(length, /*adds=*/true, where);
    expect_added_rows(length, where);
  }
}

}  // namespace test
