#include "support/host_reductions.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace test {
namespace {

template <class Before>
std::size_t winner(line const& values, Before before) {
  const auto nan = std::ranges::find_if(values, [](double v) { return std::isnan(v); });
  return (nan != values.end() ? nan : std::ranges::min_element(values, before)) - values.begin();
}

}  // namespace

double sum_of(line const& values) { return std::accumulate(values.begin(), values.end(), 0.0); }
double mean_of(line const& values) { return sum_of(values) / static_cast<double>(values.size()); }
double norm_of(line const& values) {
  return std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0));
}
double max_of(line const& values) { return values.at(winner(values, std::greater())); }
double min_of(line const& values) { return values.at(winner(values, std::less())); }
double argmax_of(line const& values) { return static_cast<double>(winner(values, std::greater())); }
double argmin_of(line const& values) { return static_cast<double>(winner(values, std::less())); }

host_matrix transposed(host_matrix const& a) {
  return {a.cols(), a.rows(), [&](int64_t i, int64_t j) { return a(j, i); }};
}

host_matrix reduced(host_matrix const& a, line_rule const& rule) {
  const host_matrix one_row(1, a.rows() * a.cols(),
                            [&](int64_t, int64_t at) { return a(at % a.rows(), at / a.rows()); });
  return reduced(one_row, rule, ad::per_row);
}

host_matrix reduced(host_matrix const& a, line_rule const& rule, ad::per_row_t) {
  return {a.rows(), 1, [&](int64_t i, int64_t) {
            line row(a.cols());
            for (int64_t j = 0; j < a.cols(); ++j) row[j] = a(i, j);
            return rule(row);
          }};
}

host_matrix reduced(host_matrix const& a, line_rule const& rule, ad::per_col_t) {
  return reduced(transposed(a), rule, ad::per_row);
}

host_matrix grouped(host_matrix const& values, host_matrix const& labels, int64_t groups) {
  const host_matrix members(groups, values.rows(), [&](int64_t g, int64_t i) {
    return labels(i) == static_cast<double>(g) ? 1 : 0;
  });
  return product(members, values);
}

host_matrix indices_below(int64_t limit, int64_t count, unsigned seed) {
  std::mt19937 random(seed);
  return {count, 1, [&](int64_t, int64_t) { return random() % limit; }};
}

}  // namespace test
