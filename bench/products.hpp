#pragma once

#include <algorithm>
#include <atidlas/atidlas.hpp>
#include <cmath>
#include <complex>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "peers.hpp"

// What the cases share whose result is a product.

namespace bench {

/// op(X) on the device, of `rows` by `cols`.
template <class T>
ad::matrix_view<T> upload_operand(int rows, int cols, std::vector<T> const& values, bool transposed,
                                  ad::context const& where) {
  ad::matrix<T> stored(transposed ? cols : rows, transposed ? rows : cols, values, where);
  return transposed ? ad::adjoint(stored) : stored(ad::all, ad::all);
}

template <class T>
runner<T> atidlas_gemm(gemm_problem<T> const& p, ad::context const& where) {
  const ad::matrix_view<T> a = upload_operand(p.m, p.k, p.a, p.trans_a, where);
  const ad::matrix_view<T> b = upload_operand(p.k, p.n, p.b, p.trans_b, where);
  const ad::matrix_view<T> c = ad::matrix<T>(p.m, p.n, where);
  return {timed([=] { c = a * b; }, where), [=] { return c.to_host(); }};
}

struct exact_element {
  std::complex<long double> value;
  long double allowed;  ///< The error that rounding can explain.
};

/// Element `index` of the result, in extended precision.
template <class T>
exact_element product_element(gemm_problem<T> const& p, std::int64_t index) {
  using wide = std::complex<long double>;
  const std::int64_t i = index % p.m;
  const std::int64_t j = index / p.m % p.n;
  const std::int64_t which = index / p.m / p.n;
  T const* const a = &p.a[which * p.m * p.k];
  T const* const b = &p.b[which * p.k * p.n];
  wide sum = 0;
  long double squares = 0;
  for (std::int64_t l = 0; l < p.k; ++l) {
    const wide term = (p.trans_a ? std::conj(wide(a[l + i * p.k])) : wide(a[i + l * p.m])) *
                      (p.trans_b ? std::conj(wide(b[j + l * p.n])) : wide(b[l + j * p.k]));
    sum += term;
    squares += std::norm(term);
  }
  // Rounding errors add up like a random walk, over partial sums that do so too.
  return {sum, 4 * epsilon<T> * std::sqrt(squares * p.k)};
}

/// Checks the corners of `c`, and a thousand random elements unless the sums are very long, against
/// `epilogue(row, product)`.
template <class T, class Epilogue>
double epilogue_error(gemm_problem<T> const& p, std::vector<T> const& c, Epilogue epilogue,
                      int most_terms = 1 << 24) {
  auto indices = sample_of(p.result_size(), std::min(1000, most_terms / p.k));
  indices.insert({p.m - 1, p.result_size() - p.m});
  double error = 0;
  for (const std::int64_t index : indices) {
    const exact_element exact = product_element(p, index);
    const auto off = std::complex<long double>(c[index]) - epilogue(index % p.m, exact.value);
    error = worse(error, static_cast<double>(std::abs(off) / exact.allowed));
  }
  return error;
}

template <class T>
double product_error(gemm_problem<T> const& p, std::vector<T> const& c) {
  return epilogue_error(p, c, [](auto /*row*/, auto product) { return product; });
}

/// A case of the problem `Problem(sizes...)`, which is made only if the case is run.
template <class Problem, class... Sizes>
benchmark product_case(ad::context const& where, std::string name, unit measured,
                       routine<Problem> const& ours, Sizes... sizes) {
  const auto contenders = [=] {
    const auto p = std::make_shared<const Problem>(sizes...);
    const double work = measured == unit::flops ? p->flops() : p->bytes();
    return contest<Problem>{p, work, product_error<typename Problem::value_type>}.entries(ours,
                                                                                          where);
  };
  return {std::move(name), measured, contenders};
}

}  // namespace bench
