#pragma once

#include <atidlas/functions.hpp>
#include <atidlas/indexing.hpp>
#include <atidlas/matrix.hpp>
#include <atidlas/operators.hpp>
#include <atidlas/reductions.hpp>
#include <atidlas/solve.hpp>
#include <atidlas/structure.hpp>
#include <atidlas/vector.hpp>
#include <cstdint>
#include <utility>

// A factorization works on a copy, which stays on the device. It waits once, at its end, to learn
// whether a pivot failed. What it then offers are expressions, which wait for nothing.

namespace atidlas {
namespace detail {

// Both overwrite a square matrix with its factors, and throw `numerical_error` if it has none.
void factor_cholesky(array_handle const& a);
void factor_lu(array_handle const& a, array_handle const& pivots, array_handle const& permutation);

template <class T>
concept factorable = floating_in(type_of<T>) == type_of<T>;

}  // namespace detail

/// A = L Lᴴ, as `cholesky` finds it.
template <detail::factorable T>
class cholesky_factorization {
 public:
  /// Factors the lower triangle of `a`, in its storage.
  explicit cholesky_factorization(matrix<T> a) : factor_(std::move(a)) {
    detail::factor_cholesky(tree_of(factor_));
  }

  /// L, with zeros above the diagonal.
  matrix<T> const& factor() const { return factor_; }

  /// A⁻¹ `rhs`, for a vector or a matrix.
  template <detail::array_like B>
  auto solve(B&& rhs) const {
    const auto l = lower(factor_);
    return atidlas::solve(adjoint(l), atidlas::solve(l, std::forward<B>(rhs)));
  }

  /// A scalar expression.
  auto log_abs_determinant() const { return 2 * sum(log(real(factor_.diag()))); }

 private:
  matrix<T> factor_;
};

/// P A = L U, as `lu` finds it.
template <detail::factorable T>
class lu_factorization {
 public:
  /// Factors `a`, in its storage.
  explicit lu_factorization(matrix<T> a)
      : factor_(std::move(a)),
        pivots_(factor_.rows(), factor_.context()),
        permutation_(factor_.rows(), factor_.context()) {
    detail::factor_lu(tree_of(factor_), tree_of(pivots_), tree_of(permutation_));
  }

  /// L is `unit_lower(factor())`, and U is `upper(factor())`.
  matrix<T> const& factor() const { return factor_; }
  /// Step i swapped row i with row `pivots().at(i)`: LAPACK's pivots, but counted from 0.
  vector<std::int64_t> const& pivots() const { return pivots_; }
  /// What the swaps add up to: P A is `take_rows(A, permutation())`.
  vector<std::int64_t> const& permutation() const { return permutation_; }

  /// A⁻¹ `rhs`, for a vector or a matrix.
  template <detail::array_like B>
  auto solve(B&& rhs) const {
    detail::check_system(detail::shape_of(factor_), detail::shape_of(rhs));
    return atidlas::solve(
        upper(factor_),
        atidlas::solve(unit_lower(factor_), take_rows(std::forward<B>(rhs), permutation_)));
  }

  /// A scalar expression.
  auto log_abs_determinant() const { return sum(log(abs(factor_.diag()))); }

 private:
  matrix<T> factor_;
  vector<std::int64_t> pivots_;
  vector<std::int64_t> permutation_;
};

/// Factors a positive definite matrix. Only the lower triangle of `a` is computed and read; if it
/// is the upper one that is stored, pass `symmetric(upper(A))` or `hermitian(upper(A))`.
template <detail::array_like E>
auto cholesky(E const& a) {
  static_assert(detail::rank_of<E> == 2, "atidlas: cholesky takes a matrix");
  static_assert(!detail::structured_as<E, structure::triangular>,
                "atidlas: cholesky takes a symmetric matrix, such as symmetric(upper(A))");
  using value = detail::type_for<detail::floating_in(detail::type_in<E>)>;
  const shape size = detail::factorable_shape("cholesky", detail::shape_of(a));
  matrix<value> copy(size.rows, size.cols, detail::context_of(detail::flatten(tree_of(a))));
  lower(copy) = a;
  return cholesky_factorization<value>(std::move(copy));
}

/// Factors a square matrix, with partial pivoting.
template <detail::array_like E>
auto lu(E const& a) {
  static_assert(detail::rank_of<E> == 2, "atidlas: lu takes a matrix");
  using value = detail::type_for<detail::floating_in(detail::type_in<E>)>;
  detail::factorable_shape("lu", detail::shape_of(a));
  return lu_factorization<value>(matrix<value>(a, detail::context_of(detail::flatten(tree_of(a)))));
}

}  // namespace atidlas
