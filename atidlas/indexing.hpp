#pragma once

#include <atidlas/detail/definition.hpp>
#include <atidlas/detail/operations.hpp>
#include <atidlas/expression.hpp>
#include <atidlas/generators.hpp>
#include <atidlas/views.hpp>
#include <cstdint>
#include <utility>

// Indices are only known on the device. One that is out of range touches no memory, and
// reading the result throws a `shape_error` that quotes it.

namespace atidlas {
namespace detail {

template <class I>
constexpr void require_indices() {
  static_assert(rank_of<I> == 1 && !is_floating(type_in<I>) && type_in<I> != element_type::boolean,
                "atidlas: indices and labels are a vector of integers");
}

template <class E, class I>
auto rows_at(E&& source, I&& indices) {
  static_assert(rank_of<E> == 1 || rank_of<E> == 2,
                "atidlas: take_rows takes a matrix or a vector");
  require_indices<I>();
  const shape from = closed_shape(op::take_row, shape_of(source));
  const node root{.code = op::take_row,
                  .type = type_in<E>,
                  .size = checked_shape(shape_of(indices).rows, from.cols)};
  const node in_columns{.code = op::each_col, .size = root.size};
  return make_expression<value_of<E>, rank_of<E>, doubling_in<E>>(
      root, tree_of(std::forward<E>(source)),
      tree_of(make_expression<std::int64_t, 2>(in_columns, tree_of(std::forward<I>(indices)))));
}

/// A vector, a matrix or a view of one, whose rows can be written.
template <class E, class I>
concept has_writable_rows = writable<E> && stored<E> && !tensor_like<I>;

// NOLINTBEGIN(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment)

/// The rows of an array at some indices, or if `Turned` its columns. It reads as `Expression` does,
/// and assignment writes through it, as through a view.
template <class Expression, class Indices, bool Turned>
class taken_lines : public Expression,
                    public writing_members<taken_lines<Expression, Indices, Turned>> {
 public:
  static constexpr bool writes_through = true;

  /// `rows` is the array, transposed if need be.
  taken_lines(Expression values, array_handle rows, Indices indices)
      : Expression(std::move(values)), rows_(std::move(rows)), indices_(std::move(indices)) {}
  taken_lines(taken_lines const&) = default;
  ~taken_lines() = default;

  template <operand E>
  taken_lines const& operator=(E const& value) const {
    return put(op::cast, value);
  }
  taken_lines const& operator=(taken_lines const& value) const { return put(op::cast, value); }
  template <operand E>
  taken_lines const& operator+=(E const& value) const {
    return put(type_in<Expression> == element_type::boolean ? op::maximum : op::add, value);
  }
  template <operand E>
  taken_lines const& operator-=(E const& value) const {
    static_assert(type_in<Expression> != element_type::boolean,
                  "atidlas: masks cannot be lessened");
    return put(op::add, -value);
  }
  template <operand E>
  taken_lines const& operator*=(E const& value) const {
    return *this = *this * value;
  }
  template <operand E>
  taken_lines const& operator/=(E const& value) const {
    return *this = *this / value;
  }
  template <operand E>
  taken_lines const& operator%=(E const& value) const {
    return *this = *this % value;
  }

 private:
  template <class E>
  taken_lines const& put(op code, E const& value) const {
    using element = value_of<Expression>;
    static definition const& name = define({.name = "put_rows"});
    const node root{.code = op::composite,
                    .type = type_of<element>,
                    .arity = 3,
                    .size = rows_.size(),
                    .value = scalar_bits(attributes{.mode = static_cast<int>(code)}),
                    .custom = &name};
    const auto run = [&](auto const& values) {
      evaluate(rows_, flatten(tree_of(make_expression<element, 2>(root, values, indices_, rows_))));
    };
    auto const& values = assigned_tree<element, rank_of<Expression>>(value);
    check_assignment(shape_of(*this), values.size());
    if constexpr (Turned && rank_of<E> > 0) {
      run(tree_of(trans(value)));
    } else {
      run(values);
    }
    return *this;
  }

  array_handle rows_;
  Indices indices_;
};

// NOLINTEND(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment)

template <bool Turned, class Expression, class I>
auto assignable(Expression values, array_handle const& rows, I const& indices) {
  return taken_lines<Expression, tree_type<I>, Turned>(std::move(values), rows, tree_of(indices));
}

}  // namespace detail

/// Row `i` of the result is row `indices[i]` of `source`. A vector's rows are its elements.
///
/// If `source` can be assigned to, so can the result. Where an index repeats, `=` keeps the last
/// value, and `+=` and `-=` take them all. Every run gives the same bits.
template <detail::array_like E, detail::array_like I>
auto take_rows(E&& source, I&& indices) {
  if constexpr (detail::has_writable_rows<E, I>) {
    return detail::assignable<false>(detail::rows_at(source, indices), tree_of(source), indices);
  } else {
    return detail::rows_at(std::forward<E>(source), std::forward<I>(indices));
  }
}

/// Column `j` of the result is column `indices[j]` of `source`.
template <detail::array_like E, detail::array_like I>
auto take_cols(E&& source, I&& indices) {
  static_assert(detail::rank_of<E> == 2, "atidlas: take_cols takes a matrix");
  if constexpr (detail::has_writable_rows<E, I>) {
    return detail::assignable<true>(trans(detail::rows_at(trans(source), indices)),
                                    tree_of(trans(source)), indices);
  } else {
    return trans(detail::rows_at(trans(std::forward<E>(source)), std::forward<I>(indices)));
  }
}

/// Row `g` of the result, which has `groups` rows, is the sum of the rows of `values` whose label
/// is `g`. A vector's rows are its elements.
template <detail::array_like E, detail::array_like I>
auto sum_rows_by(E&& values, I&& labels, std::int64_t groups) {
  static_assert(detail::rank_of<E> == 1 || detail::rank_of<E> == 2,
                "atidlas: sum_rows_by takes a matrix or a vector");
  detail::require_indices<I>();
  using value = detail::type_for<detail::summed_in(detail::type_in<E>)>;
  constexpr detail::doubling doubled = detail::doubling_in<E>;
  const detail::node root{.code = detail::op::call,
                          .arity = 2,
                          .size = detail::grouped_shape(detail::shape_of(values),
                                                        detail::shape_of(labels).rows, groups),
                          .custom = &detail::row_grouping()};
  return detail::make_expression<value, detail::rank_of<E>, doubled>(
      detail::computing_in<value, doubled>(root), tree_of(std::forward<E>(values)),
      tree_of(std::forward<I>(labels)));
}

}  // namespace atidlas
