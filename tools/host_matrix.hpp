#pragma once

#include <complex>
#include <functional>
#include <random>
#include <vector>

// The self-test's operands and references. One wide type serves for every element type.

namespace atidlas::command {

using number = std::complex<double>;

/// Column-major.
struct host_matrix {
  int rows;
  int cols;
  std::vector<number> values;

  number operator()(int i, int j) const { return values[i + j * rows]; }
};

inline host_matrix tabulate(int rows, int cols, std::function<number(int, int)> const& element) {
  host_matrix result{rows, cols, {}};
  for (int j = 0; j < cols; ++j) {
    for (int i = 0; i < rows; ++i) result.values.push_back(element(i, j));
  }
  return result;
}

inline host_matrix product(host_matrix const& a, host_matrix const& b) {
  return tabulate(a.rows, b.cols, [&](int i, int j) {
    number sum = 0;
    for (int l = 0; l < a.cols; ++l) sum += a(i, l) * b(l, j);
    return sum;
  });
}

inline host_matrix adjoint_of(host_matrix const& a) {
  return tabulate(a.cols, a.rows, [&](int i, int j) { return std::conj(a(j, i)); });
}

inline host_matrix lower_part(host_matrix const& a) {
  return tabulate(a.rows, a.cols, [&](int i, int j) { return i >= j ? a(i, j) : 0; });
}

/// The symmetric matrix that has the lower triangle of `a`.
inline host_matrix mirrored(host_matrix const& a) {
  return tabulate(a.rows, a.cols, [&](int i, int j) { return i >= j ? a(i, j) : a(j, i); });
}

/// Small integers, whose sums of products are exact in float.
class operand_source {
 public:
  explicit operand_source(bool is_complex) : is_complex_(is_complex) {}

  host_matrix general(int rows, int cols) {
    return tabulate(rows, cols, [&](int, int) { return next(); });
  }

  /// With a diagonal so heavy that either triangle is well conditioned.
  host_matrix dominant(int side) {
    return tabulate(side, side, [&](int i, int j) { return i == j ? 64 : next(); });
  }

 private:
  double digit() { return static_cast<double>(generator_() % 5) - 2; }
  number next() { return {digit(), is_complex_ ? digit() : 0}; }

  bool is_complex_;
  std::minstd_rand generator_;
};

}  // namespace atidlas::command
