#pragma once

#include <atidlas/detail/operand.hpp>
#include <atidlas/element.hpp>
#include <atidlas/expression.hpp>
#include <atidlas/views.hpp>
#include <concepts>
#include <cstdint>
#include <type_traits>

// Elements, rows, columns and blocks. Arrays and expressions are sliced by the same rules.

namespace atidlas::detail {

/// Where the elements of an expression of that size would be, if it were stored by columns.
view places_in(shape size);

/// The element at a place that is counted down the columns.
view element_of(view const& v, std::int64_t place);

/// The elements of `e` at some of the places of `places_in`.
template <int Rank, class E>
auto windowed(E const& e, view const& places) {
  using tree = window_branch<tree_type<E>>;
  const node root{.code = op::view, .size = Rank == 0 ? any_shape : places.size};
  return expression<value_of<E>, Rank, tree, doubling_in<E>>(
      tree{{root, decltype(tree::children)(tree_of(e))}, places});
}

/// The shape of an operand, in which a row is one.
template <class E>
shape shape_as_matrix(E const& e) {
  const shape size = shape_of(e);
  return is_row(e) ? shape{1, size.rows} : size;
}

template <class E>
view places_of(E const& e) {
  if constexpr (stored<E>) {
    return tree_of(e).elements();
  } else {
    return places_in(shape_of(e));
  }
}

/// What lies at some of `places_of(e)`: a view of an array, or an expression.
template <int Rank, orientation Lies = orientation::column, class E>
decltype(auto) part_at(E& e, view const& places) {
  if constexpr (stored<E>) {
    using element = viewed<E>;
    using line =
        std::conditional_t<Lies == orientation::row, row_view<element>, vector_view<element>>;
    using array = std::conditional_t<Rank == 1, line, matrix_view<element>>;
    using result = const std::conditional_t<Rank == 0, element_view<element>, array>;
    return result(array_handle(tree_of(e), places));
  } else {
    return lying<Lies>(windowed<Rank>(e, places), Lies == orientation::row || is_row(e));
  }
}

template <class I>
concept index_range = std::convertible_to<I, selection>;

template <class I>
concept index_vector = array_like<I> && rank_of<I> == 1;

/// Fails to compile unless there are from one to `Most` indices, each of a kind that is known.
template <int Most, class... Is>
constexpr bool are_indices() {
  constexpr bool fit = sizeof...(Is) >= 1 && sizeof...(Is) <= Most;
  constexpr bool known = ((one_index<Is> || index_range<Is> || index_vector<Is>)&&...);
  static_assert(fit,
                "atidlas: a vector takes one index, as in x(i), and a matrix two, as in A(i, j)");
  static_assert(!fit || known,
                "atidlas: an index is an integer, range(begin, end), all, or a device vector of "
                "integers");
  return fit && known;
}

template <class E, class... Is>
decltype(auto) part_of_vector(E& e, Is const&... which) {
  if constexpr (!are_indices<1, Is...>()) {
    return e;
  } else if constexpr ((one_index<Is> && ...)) {
    return part_at<0>(e, element_of(places_of(e), static_cast<std::int64_t>(which)..., 0));
  } else if constexpr ((index_range<Is> && ...)) {
    return part_at<1, orientation_of<E>>(e, block_of(places_of(e), which..., all));
  } else {
    return take_rows(e, which...);
  }
}

template <class E, class R, class C>
decltype(auto) block_in(E& e, R const& rows, C const& cols) {
  const auto number = [](auto const& index) { return static_cast<std::int64_t>(index); };
  if constexpr (one_index<R> && one_index<C>) {
    return part_at<0>(e, element_of(places_of(e), number(rows), number(cols)));
  } else if constexpr (one_index<R> && index_range<C>) {
    const view line = row_of(block_of(places_of(e), all, cols), number(rows));
    return part_at<1, orientation::row>(e, line);
  } else if constexpr (index_range<R> && one_index<C>) {
    return part_at<1>(e, col_of(block_of(places_of(e), rows, all), number(cols)));
  } else if constexpr (index_range<R> && index_range<C>) {
    return part_at<2>(e, block_of(places_of(e), rows, cols));
  } else if constexpr (index_vector<R>) {
    return take_rows(block_in(e, all, cols), rows);
  } else if constexpr (one_index<R>) {
    return trans(take_rows(block_in(e, rows, all), cols));
  } else {
    return take_cols(block_in(e, rows, all), cols);
  }
}

template <class E, class... Is>
decltype(auto) part_of_matrix(E& e, Is const&... which) {
  if constexpr (!are_indices<2, Is...>()) {
    return e;
  } else if constexpr (sizeof...(Is) == 2) {
    return block_in(e, which...);
  } else if constexpr ((one_index<Is> && ...)) {
    return part_at<0>(e, element_of(places_of(e), static_cast<std::int64_t>(which)...));
  } else if constexpr ((index_vector<Is> && ...)) {
    return e.elem(which...);
  } else {
    static_assert(never<E>, "atidlas: a matrix takes rows and columns, as in A(range(0, 2), all)");
    return e;
  }
}

template <class E>
decltype(auto) diagonal_in(E& e, std::int64_t k) {
  return part_at<1>(e, diagonal_of(places_of(e), k));
}

template <class E>
auto matrix_in(E const& batch, std::int64_t index) {
  return windowed<2>(batch, matrix_of(places_of(batch), index));
}

}  // namespace atidlas::detail
