#pragma once

#include <complex>
#include <string>
#include <vector>

#include "support/complex_matrix.hpp"
#include "support/guarded.hpp"

namespace test {

using number = std::complex<double>;

complex_matrix tabulated(int64_t rows, int64_t cols,
                         std::function<number(int64_t, int64_t)> const& element);
complex_matrix filled(int64_t rows, int64_t cols, double value);
number at(complex_matrix const& a, int64_t i, int64_t j = 0);
complex_matrix transposed(complex_matrix const& a);
/// `alpha * a + beta * b`.
complex_matrix combined(double alpha, complex_matrix const& a, double beta,
                        complex_matrix const& b);
testing::AssertionResult same(complex_matrix const& actual, complex_matrix const& expected);

/// As `small_complex`, but with no imaginary parts for a real type.
complex_matrix small_numbers(ad::element_type type, int64_t rows, int64_t cols, unsigned seed);

enum class part { whole, triangle, unit_triangle, symmetric, hermitian };
enum class storage { full, packed, banded };
enum class turn { none, transposed, adjoint };

/// The flags of a BLAS operand.
struct form {
  part kept = part::whole;
  storage stored = storage::full;
  turn turned = turn::none;
  arrangement how{.padding = 4};  ///< Of the matrix, the band storage or the packed vector.
  // These describe the operand as it is once it has been turned.
  bool upper = false;
  int64_t below = 0;
  int64_t above = 0;
};

std::string describe(form const& f);

/// Whether element (i, j) has a place in memory that may be read or written.
bool stores(form const& f, int64_t i, int64_t j);

/// The matrix that an operand of this form stands for, if it stores its part of `values`.
complex_matrix seen_as(form const& f, complex_matrix const& values);

/// A triangle with small integers in it, and also in the inverse of any block on its diagonal. So
/// solving with it is exact, whether by substitution or by inverting blocks.
complex_matrix exact_triangle(ad::element_type type, form const& f, int64_t side);

/// An operand of any form, among guards. What BLAS does not read is a guard too. Each is a
/// signalling NaN of its own, so even a NaN that is written over it shows.
template <class T>
class guarded_operand {
 public:
  guarded_operand(complex_matrix const& values, form const& f, ad::context const& where);

  /// The operand, with its structure known at run time alone, so that one statement serves all.
  ad::matrix_view<T> view() const;
  ad::triangular_view<T> triangle() const { return ad::triangular_view<T>(tree_of(view())); }
  /// The matrix, the band storage or the packed column that the structure is imposed on.
  ad::matrix_view<T> memory() const;

  /// The stored elements, with zeros for the others. Fails the test if a guard has changed.
  complex_matrix read() const;

 private:
  int64_t address(int64_t i, int64_t j) const;

  form form_;
  ad::shape size_;
  ad::shape memory_size_;
  int64_t offset_ = 0;
  int64_t row_stride_ = 0;
  int64_t col_stride_ = 0;
  ad::vector<T> buffer_;
};

/// Calls `work` with a zero of the floating type that `type` names.
template <class Work>
auto with_type(ad::element_type type, Work work) {
  switch (type) {
    case ad::element_type::f64: return work(double{});
    case ad::element_type::c64: return work(std::complex<float>{});
    case ad::element_type::c128: return work(std::complex<double>{});
    default: return work(float{});
  }
}

/// Rounds to `T`, which may be real.
template <class T>
T narrowed(number value) {
  if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(value.real());
  } else {
    return static_cast<T>(value);
  }
}

}  // namespace test
