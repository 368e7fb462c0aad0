#pragma once

#include <gtest/gtest.h>

#include <atidlas/atidlas.hpp>
#include <cstdint>
#include <functional>
#include <vector>

namespace test {

namespace ad = atidlas;
using std::int64_t;

/// The reference that results are compared with: doubles on the host, and plain loops.
class host_matrix {
 public:
  host_matrix(int64_t rows, int64_t cols, std::function<double(int64_t, int64_t)> const& element);
  /// Written by rows.
  host_matrix(std::initializer_list<std::vector<double>> rows);

  int64_t rows() const { return rows_; }
  int64_t cols() const { return cols_; }
  double operator()(int64_t i, int64_t j = 0) const { return values_.at(i + j * rows_); }

  template <class T>
  ad::matrix<T> as_matrix(ad::context const& where = ad::default_context()) const {
    return {rows_, cols_, std::vector<T>(values_.begin(), values_.end()), where};
  }
  template <class T>
  ad::vector<T> as_vector(ad::context const& where = ad::default_context()) const {
    return ad::vector<T>(std::vector<T>(values_.begin(), values_.end()), where);
  }

 private:
  int64_t rows_;
  int64_t cols_;
  std::vector<double> values_;
};

/// From -4 to 4. Their sums and products are exact, so no tolerance can hide a wrong index.
host_matrix small_integers(int64_t rows, int64_t cols, unsigned seed);

host_matrix product(host_matrix const& a, host_matrix const& b);

/// Equal, to a relative `tolerance`, and with NaN in the same places.
testing::AssertionResult same(host_matrix const& actual, host_matrix const& expected,
                              double tolerance = 0);

/// The same for an array or a view. A vector is one column.
template <class Array>
testing::AssertionResult holds(Array const& actual, host_matrix const& expected,
                               double tolerance = 0) {
  const auto values = actual.to_host();
  if constexpr (Array::rank == 1) {
    return same({actual.size(), 1, [&](int64_t i, int64_t) { return values[i]; }}, expected,
                tolerance);
  } else {
    const bool by_rows = actual.layout() == ad::layout::row_major;
    const auto element = [&](int64_t i, int64_t j) {
      return values[by_rows ? i * actual.cols() + j : i + j * actual.rows()];
    };
    return same({actual.rows(), actual.cols(), element}, expected, tolerance);
  }
}

}  // namespace test
