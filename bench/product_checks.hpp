#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "benchmark.hpp"
#include "problems.hpp"

// A product is checked at a sample of its elements, which is worked out once for all contenders.

namespace bench {

struct exact_element {
  std::int64_t index;
  std::complex<long double> value;
  long double allowed;  ///< The error that rounding can explain.
};

/// Row or column `index` of an operand with `lines` of them, each of `depth` elements.
template <class T>
std::vector<computed_as<T>> line_of(T const* operand, std::int64_t index, std::int64_t lines,
                                    std::int64_t depth, bool contiguous, bool conjugated) {
  std::vector<computed_as<T>> line(depth);
  for (std::int64_t l = 0; l < depth; ++l) {
    line[l] = operand[contiguous ? l + index * depth : index + l * lines];
    if constexpr (is_complex<T>) line[l] = conjugated ? std::conj(line[l]) : line[l];
  }
  return line;
}

/// Element `index` of the result, in extended precision.
template <class T>
exact_element product_element(gemm_problem<T> const& p, std::int64_t index,
                              std::vector<computed_as<T>> const& row,
                              std::vector<computed_as<T>> const& column) {
  using wide = std::conditional_t<is_complex<T>, std::complex<long double>, long double>;
  wide sum = 0;
  long double squares = 0;
  for (std::int64_t l = 0; l < p.k; ++l) {
    const wide term = wide(row[l]) * wide(column[l]);
    sum += term;
    squares += std::norm(term);
  }
  // Rounding errors add up like a random walk, over partial sums that do so too or, where the terms
  // have one sign, grow up to the whole sum.
  const double of_sums = 4 * epsilon<T> * std::sqrt(p.k);
  // tf32 may cut both factors of a term off after 10 bits of their fractions.
  const double of_terms = p.precision == ad::precision::tf32 ? 2 * 0x1p-10 : 0;
  const long double scale = std::sqrt(squares + std::norm(sum));
  return {index, sum, (of_sums + of_terms) * scale + storage_error<T> * std::abs(sum)};
}

/// The corners of the result, and some 2500 random elements unless the sums are very long. They lie
/// on a grid, because gathering a line from across a large matrix costs far more than a sum does.
template <class T>
std::vector<exact_element> exact_sample(gemm_problem<T> const& p, int most_terms = 1 << 25) {
  const int wanted = std::min(2500, most_terms / p.k);
  const auto columns = sample_of(std::int64_t{p.n} * p.count, std::lround(std::sqrt(wanted)));
  const auto rows = sample_of(p.m, wanted / std::ssize(columns));
  std::vector<exact_element> sample;
  std::vector<std::vector<computed_as<T>>> gathered;
  std::int64_t gathered_from = -1;
  for (const std::int64_t j : columns) {
    const std::int64_t which = j / p.n;
    if (std::exchange(gathered_from, which) != which) {
      gathered.clear();
      for (const std::int64_t i : rows) {
        gathered.push_back(line_of(&p.a[which * p.m * p.k], i, p.m, p.k, p.trans_a, p.trans_a));
      }
    }
    const auto column = line_of(&p.b[which * p.k * p.n], j % p.n, p.n, p.k, !p.trans_b, p.trans_b);
    for (auto row = gathered.begin(); const std::int64_t i : rows) {
      sample.push_back(product_element(p, i + j * p.m, *row++, column));
    }
  }
  return sample;
}

/// The check of a `contest`.
struct product_check {
  std::vector<exact_element> sample;

  template <class Problem, class T>
  deviation operator()(Problem const& /*problem*/, std::vector<T> const& result) const {
    deviation found;
    long double errors = 0;
    long double values = 0;
    for (auto const& [index, value, allowed] : sample) {
      const computed_as<T> got = result.at(index);
      const long double off = std::abs(std::complex<long double>(got) - value);
      found.worst = worse(found.worst, static_cast<double>(off / allowed));
      errors += off * off;
      values += std::norm(value);
    }
    found.relative = static_cast<double>(std::sqrt(errors / values));
    return found;
  }
};

}  // namespace bench
