#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

#include "values.hpp"

// The problems of triangular and symmetric matrices, and the factorizations. All are real and
// column-major, and it is the lower triangle that is stored, with its diagonal.

namespace bench {

/// `count` square matrices, whose lower triangles have `band` diagonals under the main one. What is
/// above them is random too, so that reading it spoils a result.
///
/// A triangle differs from the identity by less than 0.3 in norm. So the symmetric matrix is
/// positive definite, and 200 solves or products in place neither overflow nor reach subnormals.
template <class T>
std::vector<T> random_triangles(std::int64_t side, std::int64_t band, std::int64_t count) {
  std::vector<T> values = random_values<T>(side * side * count, 1);
  const T scale = 1 / (5 * std::sqrt(static_cast<T>(band + 1)));
  for (std::int64_t column = 0; column < side * count; ++column) {
    T* const a = &values[column * side];
    const std::int64_t j = column % side;
    a[j] = 1 + a[j] / 20;
    for (std::int64_t i = j + 1; i < side; ++i) a[i] *= i - j <= band ? scale : 0;
  }
  return values;
}

/// The triangle of A, and B of m by n; or `count` of each, one after another.
template <class T>
struct triangle_problem {
  using value_type = T;

  /// `flags` is l or r for the side of B that A is on, and then t to transpose A, or n.
  triangle_problem(int rows, int cols, std::string_view flags, int triangles = 1,
                   int diagonals = std::numeric_limits<int>::max())
      : m(rows),
        n(cols),
        count(triangles),
        right(flags[0] == 'r'),
        transposed(flags[1] == 't'),
        side(right ? n : m),
        band(std::min(diagonals, side - 1)),
        a(random_triangles<T>(side, band, count)),
        b(random_values<T>(result_size(), 2)) {}

  std::int64_t result_size() const { return std::int64_t{m} * n * count; }
  double flops() const { return static_cast<double>(side * result_size()); }
  double bytes() const { return sizeof(T) * ((band + 1) * (side - band / 2.0) + 2.0 * m * n); }

  int m;
  int n;
  int count;
  bool right;
  bool transposed;
  int side;
  int band;
  std::vector<T> a;
  std::vector<T> b;
};

/// A * B or B * A, where A is symmetric.
template <class T>
struct symm_problem : triangle_problem<T> {
  using triangle_problem<T>::triangle_problem;

  double flops() const { return 2 * triangle_problem<T>::flops(); }
};

/// op(A) * B or B * op(A). It overwrites B only in the libraries that offer nothing else.
template <class T>
struct trmm_problem : triangle_problem<T> {
  using triangle_problem<T>::triangle_problem;
};

/// Overwrites B with the X for which op(A) * X or X * op(A) is B.
template <class T>
struct trsm_problem : triangle_problem<T> {
  using triangle_problem<T>::triangle_problem;
};

struct batched_trsm_problem : trsm_problem<float> {
  batched_trsm_problem(int triangles, int rows) : trsm_problem(rows, rows, "ln", triangles) {}
};

struct symv_problem : symm_problem<float> {
  explicit symv_problem(int rows) : symm_problem(rows, 1, "ln") {}
};

struct trsv_problem : trsm_problem<float> {
  trsv_problem(int rows, bool transpose) : trsm_problem(rows, 1, transpose ? "lt" : "ln") {}
};

/// Contenders get `packed`. The full matrix is for the check.
struct tpsv_problem : trsm_problem<float> {
  explicit tpsv_problem(int rows) : trsm_problem(rows, 1, "ln") {
    for (std::int64_t j = 0; j < m; ++j) {
      packed.insert(packed.end(), a.begin() + j * m + j, a.begin() + (j + 1) * m);
    }
  }

  std::vector<float> packed;
};

/// Contenders get `bands`, of `band + 1` rows. The full matrix is for the check.
struct tbsv_problem : trsm_problem<float> {
  tbsv_problem(int rows, int diagonals)
      : trsm_problem(rows, 1, "ln", 1, diagonals), bands((band + 1) * result_size()) {
    for (std::int64_t j = 0; j < m; ++j) {
      std::copy_n(&a[j * m + j], std::min<std::int64_t>(band + 1, m - j), &bands[j * (band + 1)]);
    }
  }

  std::vector<float> bands;
};

/// What is computed from one matrix A of n by n, and has the same shape.
template <class T>
struct square_problem {
  using value_type = T;

  std::int64_t result_size() const { return std::int64_t{n} * n; }

  int n;
  std::vector<T> a;
};

/// The lower triangle of A * trans(A), written into a matrix of zeros.
template <class T>
struct syrk_problem : square_problem<T> {
  explicit syrk_problem(int side)
      : square_problem<T>{side, random_values<T>(std::int64_t{side} * side, 1)} {}

  double flops() const { return std::pow(this->n, 3); }
};

// atidlas's factorizations leave A as it is, and wait to learn whether a pivot failed. So a peer's
// time also includes a copy of A on its device, and that wait.

/// The result has L in its lower triangle.
template <class T>
struct cholesky_problem : square_problem<T> {
  explicit cholesky_problem(int side)
      : square_problem<T>{side, random_triangles<T>(side, side - 1, 1)} {}

  double flops() const { return std::pow(this->n, 3) / 3; }
};

/// A has no dominant diagonal, so that nearly every step swaps rows. The result is `with_pivots`.
template <class T>
struct lu_problem : square_problem<T> {
  explicit lu_problem(int side)
      : square_problem<T>{side, random_values<T>(std::int64_t{side} * side, 1)} {}

  double flops() const { return 2 * std::pow(this->n, 3) / 3; }
};

/// L and U in one matrix, and then the pivots, counted from 0 instead of from `first_row`.
template <class T, class Index>
std::vector<T> with_pivots(std::vector<T> factors, std::vector<Index> const& pivots,
                           int first_row) {
  for (const Index row : pivots) factors.push_back(static_cast<T>(row - first_row));
  return factors;
}

}  // namespace bench
