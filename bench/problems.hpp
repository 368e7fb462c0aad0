#pragma once

#include <atidlas/types.hpp>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "values.hpp"

// What contenders are asked to compute. Each type stands for one routine, which a peer may lack.

namespace bench {

/// C = op(A) * op(B), all column-major and without gaps. To transpose is also to conjugate.
template <class T>
struct gemm_problem {
  using value_type = T;

  /// `flags` has a letter for A and one for B, which is n for an operand that is not transposed.
  gemm_problem(int rows, int cols, int depth, std::string_view flags = "nn", int products = 1,
               atidlas::precision mode = atidlas::precision::ieee,
               distribution from = distribution::uniform)
      : m(rows),
        n(cols),
        k(depth),
        count(products),
        trans_a(flags[0] != 'n'),
        trans_b(flags[1] != 'n'),
        precision(mode),
        // Two primes, so that neither the lines of a matrix nor the terms of a sum repeat.
        a(repeating_values<T>(std::int64_t{m} * k * count, 262'139, from)),
        b(repeating_values<T>(std::int64_t{k} * n * count, 262'147, from)) {
    if (from == distribution::outlier) a.front() = T(0x1p-40F);
  }

  int lda() const { return trans_a ? k : m; }
  int ldb() const { return trans_b ? n : k; }
  /// The number of columns that A has in memory.
  int a_cols() const { return trans_a ? m : k; }
  std::int64_t result_size() const { return std::int64_t{m} * n * count; }
  double flops() const { return (is_complex<T> ? 8.0 : 2.0) * m * n * k * count; }
  double bytes() const {
    return static_cast<double>(sizeof(T) * (a.size() + b.size() + result_size()));
  }

  int m;
  int n;
  int k;
  int count;
  bool trans_a;
  bool trans_b;
  atidlas::precision precision;  ///< A library that lacks this mode multiplies as usual.
  std::vector<T> a;
  std::vector<T> b;
};

/// `count` products of square matrices, which lie one after another.
struct batched_problem : gemm_problem<float> {
  batched_problem(int products, int side) : gemm_problem(side, side, side, "nn", products) {}
};

/// op(A) * b, where A is `rows` by `cols` in memory.
struct gemv_problem : gemm_problem<float> {
  gemv_problem(int rows, int cols, bool transposed)
      : gemm_problem(transposed ? cols : rows, 1, transposed ? rows : cols,
                     transposed ? "tn" : "nn") {}
};

/// The dot product of a and b, which stays on the device.
struct dot_problem : gemm_problem<float> {
  explicit dot_problem(int length) : gemm_problem(1, 1, length) {}
};

/// The Euclidean norm of x, which stays on the device.
struct nrm2_problem {
  using value_type = float;

  explicit nrm2_problem(int length) : n(length), x(random_values<float>(n, 1)) {}

  int n;
  std::vector<float> x;
};

/// A Python function of PyTorch tensors. It sees the operands as row-major matrices, and its result
/// is read in that order, as floats.
struct formula_problem {
  using value_type = float;

  formula_problem(std::string python, std::vector<atidlas::shape> sizes)
      : formula(std::move(python)), shapes(std::move(sizes)) {
    for (atidlas::shape const& size : shapes) {
      operands.push_back(random_values<float>(size.rows * size.cols, operands.size() + 1));
    }
  }

  formula_problem(std::string python, std::vector<atidlas::shape> sizes,
                  std::vector<std::vector<float>> values, std::string stored_as)
      : formula(std::move(python)),
        shapes(std::move(sizes)),
        operands(std::move(values)),
        type(std::move(stored_as)) {}

  std::string formula;  ///< Empty if PyTorch is to have no part in the case.
  std::vector<atidlas::shape> shapes;
  std::vector<std::vector<float>> operands;
  std::string type = type_name<float>();  ///< That of the operands on the device.
};

}  // namespace bench
