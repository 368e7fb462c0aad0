#pragma once

#include <complex>

#include "support/host_reductions.hpp"

namespace test {

/// A complex reference, as two real ones.
struct complex_matrix {
  host_matrix re;
  host_matrix im;

  template <class Real>
  ad::matrix<std::complex<Real>> as_matrix(ad::context const& where = ad::default_context()) const {
    std::vector<std::complex<Real>> values;
    for (int64_t j = 0; j < re.cols(); ++j) {
      for (int64_t i = 0; i < re.rows(); ++i) values.emplace_back(re(i, j), im(i, j));
    }
    return {re.rows(), re.cols(), values, where};
  }
};

inline complex_matrix small_complex(int64_t rows, int64_t cols, unsigned seed) {
  return {small_integers(rows, cols, seed), small_integers(rows, cols, seed + 1000)};
}

inline complex_matrix adjoint_of(complex_matrix const& a) {
  return {transposed(a.re),
          {a.im.cols(), a.im.rows(), [&](int64_t i, int64_t j) { return -a.im(j, i); }}};
}

inline complex_matrix product(complex_matrix const& a, complex_matrix const& b) {
  const auto combined = [](host_matrix const& x, double sign, host_matrix const& y) {
    return host_matrix(x.rows(), x.cols(),
                       [&](int64_t i, int64_t j) { return x(i, j) + sign * y(i, j); });
  };
  return {combined(product(a.re, b.re), -1, product(a.im, b.im)),
          combined(product(a.re, b.im), 1, product(a.im, b.re))};
}

/// For an array or a view. A vector is one column.
template <class Array>
testing::AssertionResult holds(Array const& actual, complex_matrix const& expected) {
  const auto values = actual.to_host();
  ad::shape size{actual.size(), 1};
  bool by_rows = false;
  if constexpr (Array::rank == 2) {
    size = {actual.rows(), actual.cols()};
    by_rows = actual.layout() == ad::layout::row_major;
  }
  const auto at = [&](int64_t i, int64_t j) {
    return values[by_rows ? i * size.cols + j : i + j * size.rows];
  };
  const host_matrix re(size.rows, size.cols, [&](int64_t i, int64_t j) { return at(i, j).real(); });
  const host_matrix im(size.rows, size.cols, [&](int64_t i, int64_t j) { return at(i, j).imag(); });
  if (auto result = same(re, expected.re); !result) return result << " in the real part";
  return same(im, expected.im) << " in the imaginary part";
}

}  // namespace test
