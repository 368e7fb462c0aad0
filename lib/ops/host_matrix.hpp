#pragma once

#include <complex>
#include <cstdint>
#include <functional>
#include <vector>

// What an example's results are compared with. One wide type serves for every element type.

namespace atidlas::ops {

using number = std::complex<double>;

class host_matrix {
 public:
  host_matrix(std::int64_t rows, std::int64_t cols,
              std::function<number(std::int64_t, std::int64_t)> const& element)
      : rows_(rows), cols_(cols) {
    for (std::int64_t j = 0; j < cols; ++j) {
      for (std::int64_t i = 0; i < rows; ++i) values_.push_back(element(i, j));
    }
  }

  std::int64_t rows() const { return rows_; }
  std::int64_t cols() const { return cols_; }
  number operator()(std::int64_t i, std::int64_t j = 0) const { return values_.at(i + j * rows_); }

  friend host_matrix operator*(host_matrix const& a, host_matrix const& b) {
    return {a.rows_, b.cols_, [&](std::int64_t i, std::int64_t j) {
              number sum = 0;
              for (std::int64_t l = 0; l < a.cols_; ++l) sum += a(i, l) * b(l, j);
              return sum;
            }};
  }

 private:
  std::int64_t rows_;
  std::int64_t cols_;
  std::vector<number> values_;
};

}  // namespace atidlas::ops
