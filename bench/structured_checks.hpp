#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "structured_problems.hpp"

// A solution or a factorization is checked by multiplying it out, at a sample of the elements.

namespace bench {

/// The error of `value` as the sum of `left(l) * right(l)`, for l from 0 up to `terms`.
template <class T, class Left, class Right>
double inner_product_error(T value, std::int64_t terms, Left left, Right right) {
  long double sum = 0;
  long double squares = 0;
  for (std::int64_t l = 0; l < terms; ++l) {
    const long double term = static_cast<long double>(left(l)) * right(l);
    sum += term;
    squares += term * term;
  }
  // Rounding errors add up like a random walk, over partial sums that do so too or, where the terms
  // have one sign, grow up to the whole sum.
  const long double allowed = 4 * epsilon<T> * std::sqrt((squares + sum * sum) * terms);
  return value == sum ? 0 : static_cast<double>(std::abs(value - sum) / allowed);
}

/// The worst `error(i, j)` of the corners of a matrix, and of a thousand random elements.
template <class Error>
double sampled_error(std::int64_t rows, std::int64_t cols, Error error) {
  auto indices = sample_of(rows * cols, 1000);
  indices.insert({rows - 1, rows * (cols - 1)});
  double worst = 0;
  for (const std::int64_t index : indices) worst = worse(worst, error(index % rows, index / rows));
  return worst;
}

/// The error of Y as op(A) * X, or as X * op(A).
template <class T>
double triangle_error(triangle_problem<T> const& p, bool symmetric, std::vector<T> const& x,
                      std::vector<T> const& y) {
  // A batch is one wide matrix, and `first` is the column at which one of its members starts.
  return sampled_error(p.m, std::int64_t{p.n} * p.count, [&](std::int64_t i, std::int64_t column) {
    const std::int64_t j = column % p.n;
    const std::int64_t first = column - j;
    const auto a = [&, start = first / p.n * p.side * p.side](std::int64_t row, std::int64_t col) {
      if (symmetric ? row < col : p.transposed) std::swap(row, col);
      return row < col ? 0 : p.a[start + row + col * p.side];
    };
    return inner_product_error(
        y.at(i + column * p.m), p.side, [&](std::int64_t l) { return p.right ? a(l, j) : a(i, l); },
        [&](std::int64_t l) { return x.at(p.right ? i + (first + l) * p.m : l + column * p.m); });
  });
}

template <class T>
double error_of(symm_problem<T> const& p, std::vector<T> const& c) {
  return triangle_error(p, /*symmetric=*/true, p.b, c);
}

template <class T>
double error_of(trmm_problem<T> const& p, std::vector<T> const& c) {
  return triangle_error(p, /*symmetric=*/false, p.b, c);
}

template <class T>
double error_of(trsm_problem<T> const& p, std::vector<T> const& x) {
  return triangle_error(p, /*symmetric=*/false, x, p.b);
}

/// Row `i` of a square matrix, as a function of the column.
template <class T>
auto row_of(std::vector<T> const& matrix, std::int64_t side, std::int64_t i) {
  return [&matrix, side, i](std::int64_t j) { return matrix.at(i + j * side); };
}

template <class T>
double error_of(syrk_problem<T> const& p, std::vector<T> const& c) {
  return sampled_error(p.n, p.n, [&](std::int64_t i, std::int64_t j) {
    return inner_product_error(c.at(i + j * p.n), i < j ? 0 : p.n, row_of(p.a, p.n, i),
                               row_of(p.a, p.n, j));
  });
}

template <class T>
double error_of(cholesky_problem<T> const& p, std::vector<T> const& factor) {
  return sampled_error(p.n, p.n, [&](std::int64_t i, std::int64_t j) {
    if (i < j) std::swap(i, j);
    return inner_product_error(p.a[i + j * p.n], j + 1, row_of(factor, p.n, i),
                               row_of(factor, p.n, j));
  });
}

template <class T>
double error_of(lu_problem<T> const& p, std::vector<T> const& factors) {
  std::vector<std::int64_t> rows(p.n);
  std::iota(rows.begin(), rows.end(), 0);
  for (std::int64_t i = 0; i < p.n; ++i) {
    std::swap(rows[i], rows.at(static_cast<std::int64_t>(factors.at(p.result_size() + i))));
  }
  return sampled_error(p.n, p.n, [&](std::int64_t i, std::int64_t j) {
    return inner_product_error(
        p.a[rows[i] + j * p.n], std::min(i, j) + 1,
        [&](std::int64_t l) { return l == i ? 1 : factors[i + l * p.n]; },
        [&](std::int64_t l) { return factors[l + j * p.n]; });
  });
}

}  // namespace bench
