#pragma once

#include <atidlas/batch.hpp>
#include <atidlas/composed_reductions.hpp>
#include <atidlas/detail/factoring.hpp>
#include <atidlas/functions.hpp>
#include <atidlas/generators.hpp>
#include <atidlas/math.hpp>
#include <atidlas/matrix.hpp>
#include <atidlas/operators.hpp>
#include <atidlas/reductions.hpp>
#include <atidlas/solve.hpp>
#include <atidlas/structure.hpp>
#include <atidlas/vector.hpp>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>

// A factorization works on a copy, which stays on the device. It waits once, at its end, to learn
// whether a pivot failed. What it then offers waits for nothing.
//
// With `Rank` 3 it is of each matrix in a batch. What is a scalar for one matrix is then a vector,
// and what is a vector is a matrix with a column for each.

namespace atidlas {

/// A = L Lᴴ, as `cholesky` finds it.
template <detail::factorable T, int Rank = 2>
class cholesky_factorization {
  using factor_type = detail::matrices<T, Rank>;

 public:
  /// Factors the lower triangle of `a`, in its storage.
  explicit cholesky_factorization(factor_type a) : factor_(std::move(a)) {
    detail::factor_cholesky(tree_of(factor_));
  }

  /// L, with zeros above the diagonal.
  factor_type const& factor() const { return factor_; }

  /// A⁻¹ `rhs`, for a vector, a matrix or a batch.
  template <detail::array_like B>
  auto solve(B&& rhs) const {
    const auto l = lower(factor_);
    return atidlas::solve(adjoint(l), atidlas::solve(l, std::forward<B>(rhs)));
  }

  auto log_abs_determinant() const {
    return 2 * detail::sum_each(log(real(detail::diagonals(factor_))));
  }

  /// The reciprocal of the condition number, in the 1-norm.
  auto rcond() const {
    const auto l = detail::normalized<factor_type>(lower(factor_));
    return detail::rcond_of(lower(l), adjoint(lower(l)));
  }

 private:
  factor_type factor_;
};

template <class T>
cholesky_factorization(matrix<T>) -> cholesky_factorization<T>;

/// P A = L U, as `lu` finds it.
template <detail::factorable T, int Rank = 2>
class lu_factorization {
  using factor_type = detail::matrices<T, Rank>;
  using rows_type = std::conditional_t<Rank == 2, vector<std::int64_t>, matrix<std::int64_t>>;

 public:
  /// Factors `a`, in its storage.
  explicit lu_factorization(factor_type a, detail::singular matrices = detail::singular::refused)
      : factor_(std::move(a)), pivots_(new_rows()), permutation_(new_rows()) {
    detail::factor_lu(tree_of(factor_), tree_of(pivots_), tree_of(permutation_), matrices);
  }

  /// L is `unit_lower(factor())`, and U is `upper(factor())`.
  factor_type const& factor() const { return factor_; }
  /// Step i swapped row i with row `pivots().at(i)`: LAPACK's pivots, but counted from 0.
  rows_type const& pivots() const { return pivots_; }
  /// What the swaps add up to: P A is `take_rows(A, permutation())`.
  rows_type const& permutation() const { return permutation_; }

  /// A⁻¹ `rhs`, for a vector, a matrix or a batch.
  template <detail::array_like B>
  auto solve(B&& rhs) const {
    constexpr int rank = detail::solution_rank<factor_type, B>();
    using value = detail::type_for<detail::floating_in(detail::common_type<factor_type, B>)>;
    static detail::definition const& name = detail::define({.name = "lu_solve"});
    const detail::node root{.code = detail::op::composite,
                            .type = detail::type_of<value>,
                            .arity = 3,
                            .size = detail::solution_shape(detail::shape_of<rank>(factor_),
                                                           detail::shape_of<rank>(rhs)),
                            .value = detail::scalar_bits(detail::attributes{}),
                            .custom = &name};
    return detail::make_expression<value, rank>(root, tree_of(factor_),
                                                detail::column_batch(tree_of(permutation_)),
                                                tree_of(std::forward<B>(rhs)));
  }

  auto log_abs_determinant() const {
    return detail::sum_each(log(abs(detail::diagonals(factor_))));
  }

  /// The determinant over its magnitude, or 0.
  auto determinant_sign() const {
    const auto entries = signed_pivots();
    if constexpr (detail::is_complex(detail::type_of<T>)) {
      return detail::prod_each(where(entries == 0, 0, entries / abs(entries)));
    } else {
      return detail::prod_each(sign(entries));
    }
  }

  /// It is the plain product of the pivots, unless some of those together could leave the range.
  auto determinant() const {
    constexpr int safe = detail::is_double(detail::type_of<T>) ? 700 : 85;
    const auto spread = detail::sum_each(abs(log(abs(detail::diagonals(factor_)))));
    return where(
        spread < safe, detail::prod_each(signed_pivots()),
        detail::arithmetic(detail::op::multiply, determinant_sign(), exp(log_abs_determinant())));
  }

  /// The reciprocal of the condition number, in the 1-norm, on which the swaps have no effect.
  auto rcond() const {
    const auto u = detail::normalized<factor_type>(upper(factor_));
    return detail::rcond_of(unit_lower(factor_), upper(u));
  }

 private:
  rows_type new_rows() const {
    if constexpr (Rank == 2) {
      return rows_type(factor_.rows(), factor_.context());
    } else {
      return rows_type(factor_.rows(), factor_.count(), factor_.context());
    }
  }

  /// U's diagonal, negated where rows were swapped.
  auto signed_pivots() const {
    const auto entries = detail::diagonals(factor_);
    if constexpr (Rank == 2) {
      return where(pivots_ == row_index(factor_.rows()), entries, -entries);
    } else {
      return where(pivots_ == row_index(factor_.rows(), factor_.count()), entries, -entries);
    }
  }

  factor_type factor_;
  rows_type pivots_;
  rows_type permutation_;
};

template <class T>
lu_factorization(matrix<T>) -> lu_factorization<T>;

/// Factors a positive definite matrix, or a batch. Only the lower triangle of `a` is computed and
/// read; if it is the upper one that is stored, pass `symmetric(upper(A))` or
/// `hermitian(upper(A))`.
template <detail::array_like E>
auto cholesky(E const& a) {
  static_assert(!detail::structured_as<E, structure::triangular>,
                "atidlas: cholesky takes a symmetric matrix, such as symmetric(upper(A))");
  using value = detail::factored<E>;
  constexpr int rank = detail::rank_of<E>;
  const shape size = detail::factorable_shape("cholesky", detail::shape_of(a));
  auto copy = detail::zeros<detail::matrices<value, rank>>(size, detail::context_in(a));
  lower(copy) = a;
  return cholesky_factorization<value, rank>(std::move(copy));
}

namespace detail {

template <array_like E>
auto lu_of(char const* caller, E const& a, singular ones = singular::refused) {
  using value = factored<E>;
  factorable_shape(caller, shape_of(a));
  constexpr int rank = rank_of<E>;
  // Another rank has had its error.
  if constexpr (rank == 2 || rank == 3)
    return lu_factorization<value, rank>(matrices<value, rank>(a, context_in(a)), ones);
}

/// What `inv` gives. It reads as `Expression` does, but on the left of a product it solves.
template <class Expression, class Factorization>
struct inverse : Expression {
  std::shared_ptr<const Factorization> factors;
};

template <class Factorization>
auto inverse_by(Factorization found) {
  auto factors = std::make_shared<const Factorization>(std::move(found));
  using value = value_of<decltype(factors->factor())>;
  auto values = factors->solve(identity<value>(factors->factor().rows()));
  return inverse<decltype(values), Factorization>{std::move(values), std::move(factors)};
}

template <class E>
concept is_inverse = array_like<E> && requires(E const& e) { e.factors; };

}  // namespace detail

/// Factors a square matrix, or a batch, with partial pivoting.
template <detail::array_like E>
auto lu(E const& a) {
  return detail::lu_of("lu", a);
}

/// The X for which `a * X` is `rhs`, where `a` is square. It is `lu(a).solve(rhs)`.
template <detail::array_like A, detail::array_like B>
  requires(!detail::structured_as<A, structure::triangular>)
auto solve(A&& a, B&& rhs) {
  constexpr int rank = detail::solution_rank<A, B>();
  using value = detail::type_for<detail::floating_in(detail::common_type<A, B>)>;
  detail::factorable_shape("solve", detail::shape_of(a));
  detail::check_system(detail::shape_of<rank>(a), detail::shape_of<rank>(rhs));
  return detail::lu_of("solve", cast<value>(a)).solve(std::forward<B>(rhs));
}

/// The inverse of a square matrix, or of each in a batch. `inv(A) * B` solves, and forms none.
template <detail::array_like E>
auto inv(E const& a) {
  return detail::inverse_by(detail::lu_of("inv", a));
}

template <class A, class B>
  requires detail::operands<A, B> && detail::is_inverse<A> && (detail::rank_of<B> > 0)
auto operator*(A&& a, B&& b) {
  return a.factors->solve(std::forward<B>(b));
}

/// The determinant. A singular matrix is no error, and nothing waits.
template <detail::array_like E>
auto det(E const& a) {
  return detail::lu_of("det", a, detail::singular::allowed).determinant();
}

/// The determinant's sign and the logarithm of its magnitude: 0 and -Inf for a singular matrix.
template <detail::array_like E>
auto slogdet(E const& a) {
  const auto factors = detail::lu_of("slogdet", a, detail::singular::allowed);
  return std::pair(factors.determinant_sign(), factors.log_abs_determinant());
}

/// The reciprocal of the condition number in the 1-norm: 0 for a singular matrix.
template <detail::array_like E>
auto rcond(E const& a) {
  return detail::lu_of("rcond", a, detail::singular::allowed).rcond();
}

}  // namespace atidlas
