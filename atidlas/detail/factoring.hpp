#pragma once

#include <atidlas/batch.hpp>
#include <atidlas/composed_reductions.hpp>
#include <atidlas/generators.hpp>
#include <atidlas/matrix.hpp>
#include <atidlas/reductions.hpp>
#include <atidlas/scalar.hpp>
#include <atidlas/solve.hpp>
#include <atidlas/vector.hpp>
#include <cstdint>
#include <type_traits>
#include <utility>

// What lets a factorization be written once, for a matrix and for a batch.

namespace atidlas::detail {

enum class singular : std::uint8_t { refused, allowed };

// Both overwrite square matrices with their factors, and throw `numerical_error` if one has none.
void factor_cholesky(array_handle const& a);
void factor_lu(array_handle const& a, array_handle const& pivots, array_handle const& permutation,
               singular matrices);

/// Throws `shape_error` unless a matrix of that size has one nearest solution for `rhs`.
void check_least_squares(shape matrix, shape rhs);

/// The columns of a matrix, as a batch.
array_handle column_batch(array_handle const& columns);
/// The diagonals of a batch, as the columns of a matrix.
array_handle diagonals_of(array_handle const& matrices);

template <class T>
concept factorable = floating_in(type_of<T>) == type_of<T>;

template <class T, int Rank>
using matrices = std::conditional_t<Rank == 2, matrix<T>, batch<T>>;

template <class E>
constexpr element_type factored_type() {
  static_assert(rank_of<E> == 2 || rank_of<E> == 3,
                "atidlas: only a matrix or a batch can be factored");
  return floating_in(type_in<E>);
}

/// The type in which `E` is factored.
template <class E>
using factored = type_for<factored_type<E>()>;

template <class E>
context context_in(E const& e) {
  return context_of(flatten(tree_of(e)));
}

template <class Matrices>
Matrices zeros(shape size, context const& where) {
  if constexpr (rank_of<Matrices> == 2) {
    return Matrices(size.rows, size.cols, where);
  } else {
    return Matrices(size.batches, size.rows, size.cols, where);
  }
}

/// A vector for a matrix, and for a batch a matrix with a column for each.
template <class Matrices>
auto diagonals(Matrices const& a) {
  using element = const value_of<Matrices>;
  using result =
      std::conditional_t<rank_of<Matrices> == 2, vector_view<element>, matrix_view<element>>;
  return result(diagonals_of(tree_of(a)));
}

// Of each matrix's entries among such diagonals.
template <class E>
auto sum_each(E const& e) {
  if constexpr (rank_of<E> == 1) {
    return sum(e);
  } else {
    return sum(e, per_col);
  }
}

template <class E>
auto prod_each(E const& e) {
  if constexpr (rank_of<E> == 1) {
    return prod(e);
  } else {
    return prod(e, per_col);
  }
}

/// Each matrix over its largest magnitude, so that its scale cannot take a norm out of range.
template <class Matrices, class E>
Matrices normalized(E const& a) {
  if (a.size() == 0) return Matrices(a);
  return Matrices(a / max(abs(a), per_matrix.keep()));
}

/// The reciprocal of the condition number of a product of triangles, in the 1-norm: a scalar, or a
/// vector for a batch. It is 0 if the inverse is not finite, and 1 for a matrix without elements.
template <class L, class U>
auto rcond_of(L const& l, U const& u) {
  using real = type_for<real_part(type_in<L>)>;
  auto result = [&] {
    if constexpr (rank_of<L> == 2) {
      return scalar<real>(l.context());
    } else {
      return vector<real>(shape_of(l).batches, l.context());
    }
  }();
  if (l.size() == 0) {
    result = 1;
    return result;
  }
  const auto norm_of = [](auto const& a) { return max(sum(abs(a), axes{-2}), axes{-1}); };
  const auto inverse = solve(u, solve(l, identity<value_of<L>>(l.rows())));
  const auto condition = arithmetic(op::multiply, norm_of(l * u), norm_of(inverse));
  result = where(isnan(condition), 0, 1 / condition);
  return result;
}

}  // namespace atidlas::detail
