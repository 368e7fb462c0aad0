#include "support/host_matrix.hpp"

#include <cmath>
#include <random>
#include <span>

namespace test {

host_matrix::host_matrix(int64_t rows, int64_t cols,
                         std::function<double(int64_t, int64_t)> const& element)
    : rows_(rows), cols_(cols) {
  for (int64_t j = 0; j < cols; ++j) {
    for (int64_t i = 0; i < rows; ++i) values_.push_back(element(i, j));
  }
}

host_matrix::host_matrix(std::initializer_list<std::vector<double>> rows)
    : host_matrix(std::ssize(rows), std::ssize(*rows.begin()),
                  [&](int64_t i, int64_t j) { return std::span(rows)[i].at(j); }) {}

host_matrix small_integers(int64_t rows, int64_t cols, unsigned seed) {
  std::mt19937 random(seed);
  return {rows, cols, [&](int64_t, int64_t) { return static_cast<double>(random() % 9) - 4; }};
}

host_matrix product(host_matrix const& a, host_matrix const& b) {
  return {a.rows(), b.cols(), [&](int64_t i, int64_t j) {
            double sum = 0;
            for (int64_t l = 0; l < a.cols(); ++l) sum += a(i, l) * b(l, j);
            return sum;
          }};
}

testing::AssertionResult same(host_matrix const& actual, host_matrix const& expected,
                              double tolerance) {
  if (actual.rows() != expected.rows() || actual.cols() != expected.cols()) {
    return testing::AssertionFailure() << "it is " << actual.rows() << "x" << actual.cols()
                                       << ", not " << expected.rows() << "x" << expected.cols();
  }
  for (int64_t j = 0; j < actual.cols(); ++j) {
    for (int64_t i = 0; i < actual.rows(); ++i) {
      const double got = actual(i, j);
      const double wanted = expected(i, j);
      const bool near =
          std::isfinite(wanted) && std::abs(got - wanted) <= tolerance * std::abs(wanted);
      if (got == wanted || near || (std::isnan(got) && std::isnan(wanted))) continue;
      return testing::AssertionFailure()
             << "(" << i << ", " << j << ") is " << got << ", not " << wanted;
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace test
