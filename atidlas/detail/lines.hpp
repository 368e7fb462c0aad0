#pragma once

#include <atidlas/detail/definition.hpp>
#include <atidlas/matrix.hpp>
#include <atidlas/reductions.hpp>
#include <atidlas/statement.hpp>
#include <atidlas/tensor.hpp>
#include <atidlas/vector.hpp>
#include <concepts>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

// What the functions share that work on each line along one axis.

namespace atidlas::detail {

/// `per_row`, `per_col`, one of `axes`, the number of an axis, or nothing.
template <class... Axis>
concept line_axis = sizeof...(Axis) <= 1 &&
                    (((optional_axis<Axis> && axes_in<Axis> <= 1) || std::same_as<Axis, int>)&&...);

/// Among a window's axes. By default it is a tensor's last, and otherwise down the columns.
template <class E, class... Axis>
int axis_in(Axis... axis) {
  static_assert(rank_of<E> > 0, "atidlas: a scalar has no axis to work along");
  int found = tensor_like<E> ? axis_of(rank_of<E>, rank_of<E> - 1) : row_axis;
  [[maybe_unused]] const auto take = [&]<class A>([[maybe_unused]] A given) {
    if constexpr (std::same_as<A, int>) {
      found = checked_axis(given, rank_of<E>);
    } else if constexpr (axes_in<A> > 0) {
      found = checked_axis(given.numbers[0], rank_of<E>);
    } else {
      static_assert(rank_of<E> >= 2 || !optional_axis<A>,
                    "atidlas: per_row and per_col take a matrix");
      found = std::same_as<A, per_row_t> ? col_axis : row_axis;
    }
  };
  (take(axis), ...);
  return found;
}

/// The call of a composite on one operand, computing in `T` and yielding `Result`.
template <class T, class Result = T, class E>
auto along_lines(definition const& composite, attributes const& given, E&& e) {
  constexpr doubling doubled = std::same_as<T, Result> ? doubling_in<E> : doubling::never;
  const node root{.code = op::composite,
                  .arity = 1,
                  .size = closed_shape(op::composite, shape_of(e)),
                  .value = scalar_bits(given),
                  .custom = &composite};
  const bool across = is_row(e);
  return lying<orientation_of<E>>(make_expression<Result, rank_of<E>, doubled>(
                                      computing_in<T, doubled>(root), tree_of(std::forward<E>(e))),
                                  across);
}

/// 0 for the first word, and 1 for the second. Any other is an `error`.
int choice_of(std::string_view word, std::string_view first, std::string_view second);

/// Enqueues a composite, which is the tree of each statement. Each target gets its next result.
void evaluate_results(flat_statements statements);

/// The elements of `e`, which are computed unless they are stored.
template <class E>
tensor_handle elements_of(E const& e) {
  if constexpr (std::same_as<tree_type<E>, tensor_handle>) {
    return tree_of(e);
  } else if constexpr (std::same_as<tree_type<E>, array_handle>) {
    return as_tensor(tree_of(e));
  } else if constexpr (tensor_like<E>) {
    return tree_of(tensor<value_of<E>, rank_of<E>>(e));
  } else {
    return as_tensor(evaluate_new(type_in<E>, layout::column_major, flatten(tree_of(e)), nullptr));
  }
}

template <class E>
concept needs_tensor = tensor_like<E> || (rank_of<E> > 2);

/// Elements of type `T`, as the kind of view that suits `E`.
template <class T, class E>
auto view_like(tensor_handle const& elements) {
  if constexpr (needs_tensor<E>) {
    return tensor_view<const T, rank_of<E>>(elements);
  } else {
    using seen = std::conditional_t<rank_of<E> == 1, vector_view<const T>, matrix_view<const T>>;
    return seen(elements.matrices());
  }
}

/// A new array of the kind that suits `E`.
template <class T, class E>
auto array_like_of(per_axis const& extents, context const& where) {
  if constexpr (needs_tensor<E>) {
    std::array<std::int64_t, rank_of<E>> own{};
    for (int number = 0; number < rank_of<E>; ++number)
      own[number] = extents[axis_of(rank_of<E>, number)];
    return tensor<T, rank_of<E>>(extent_list<rank_of<E>>(own), where);
  } else if constexpr (rank_of<E> == 1) {
    return vector<T>(extents[row_axis], where);
  } else {
    return matrix<T>(extents[row_axis], extents[col_axis], where);
  }
}

/// A copy as one vector of `T`: down the columns, or for a tensor in row-major order.
template <class T, class E>
vector_view<T> flattened(E const& e) {
  if constexpr (tensor_like<E>) {
    return vector_view<T>(tree_of(tensor<T, rank_of<E>>(e)).memory);
  } else {
    const array_handle copy =
        evaluate_new(type_of<T>, layout::column_major, flatten(tree_of(e)), nullptr);
    const std::int64_t count = copy.size().rows * copy.size().cols * copy.size().batches;
    view column = copy.elements();
    column.size = {count, 1};
    column.col_stride = count;
    column.batch_stride = 0;
    return vector_view<T>(array_handle(copy, column));
  }
}

}  // namespace atidlas::detail
