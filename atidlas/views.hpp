#pragma once

#include <atidlas/context.hpp>
#include <atidlas/detail/basic_array.hpp>
#include <atidlas/expression.hpp>
#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace atidlas {

// A view is a reference: a copy names the same elements, and assignment writes through it, even if
// the view itself is const. Generic code that moves objects about, as std::swap and erase do, would
// therefore lose elements. It assigns from an rvalue that is not const, so that does not compile,
// and the functions that make views return const ones.
// NOLINTBEGIN(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment)

/// Elements of a vector or a matrix, seen as a vector. It shares their storage and keeps it alive.
template <class T>
class vector_view : public detail::basic_vector<T> {
 public:
  explicit vector_view(detail::array_handle handle) : detail::basic_vector<T>(std::move(handle)) {}
  vector_view(vector_view const&) = default;
  template <class U>
    requires std::same_as<U const, T>
  vector_view(vector_view<U> const& other)  // NOLINT(google-explicit-constructor)
      : vector_view(tree_of(other)) {}

  /// Writes `value` into the viewed elements. Throws `shape_error` if its size differs.
  template <detail::operand E>
  vector_view const& operator=(E const& value) const {
    detail::evaluate(this->handle(), detail::flatten(detail::assigned_tree<T, 1>(value)));
    return *this;
  }
  vector_view const& operator=(vector_view const& value) const {
    operator=<vector_view>(value);
    return *this;
  }
  template <std::same_as<vector_view> Moved>
  void operator=(Moved&& /*value*/) & {
    detail::refuse_to_move<Moved>();
  }
  friend void swap(vector_view const&, vector_view const&) = delete;
  friend void swap(vector_view&, vector_view&) = delete;

  /// Uploads exactly `size()` elements.
  void copy_from(detail::host_data<std::remove_const_t<T>> const& from) const
    requires(!std::is_const_v<T>)
  {
    this->handle().upload(from.data(), from.size());
  }

  const vector_view operator()(detail::selection indices) const {
    return vector_view(this->part(detail::block_of(this->elements(), indices, all)));
  }
};

/// Elements of a matrix, seen as a matrix. It shares their storage and keeps it alive.
template <class T>
class matrix_view : public detail::basic_matrix<T> {
 public:
  explicit matrix_view(detail::array_handle handle) : detail::basic_matrix<T>(std::move(handle)) {}
  matrix_view(matrix_view const&) = default;
  template <class U>
    requires std::same_as<U const, T>
  matrix_view(matrix_view<U> const& other)  // NOLINT(google-explicit-constructor)
      : matrix_view(tree_of(other)) {}

  /// Writes `value` into the viewed elements. Throws `shape_error` if its shape differs.
  template <detail::operand E>
  matrix_view const& operator=(E const& value) const {
    detail::evaluate(this->handle(), detail::flatten(detail::assigned_tree<T, 2>(value)));
    return *this;
  }
  matrix_view const& operator=(matrix_view const& value) const {
    operator=<matrix_view>(value);
    return *this;
  }
  template <std::same_as<matrix_view> Moved>
  void operator=(Moved&& /*value*/) & {
    detail::refuse_to_move<Moved>();
  }
  friend void swap(matrix_view const&, matrix_view const&) = delete;
  friend void swap(matrix_view&, matrix_view&) = delete;

  /// Uploads exactly `size()` elements, given in this view's layout.
  void copy_from(detail::host_data<std::remove_const_t<T>> const& from) const
    requires(!std::is_const_v<T>)
  {
    this->handle().upload(from.data(), from.size());
  }

  /// The order of host copies: that of the matrix viewed, or the other one if it is transposed.
  atidlas::layout layout() const { return detail::layout_of(this->elements()); }

  const matrix_view operator()(detail::selection rows, detail::selection cols) const {
    return matrix_view(this->part(detail::block_of(this->elements(), rows, cols)));
  }
  const vector_view<T> row(std::int64_t i) const {
    return vector_view<T>(this->part(detail::row_of(this->elements(), i)));
  }
  const vector_view<T> col(std::int64_t j) const {
    return vector_view<T>(this->part(detail::col_of(this->elements(), j)));
  }
  /// The elements (i, i + k).
  const vector_view<T> diag(std::int64_t k = 0) const {
    return vector_view<T>(this->part(detail::diagonal_of(this->elements(), k)));
  }
};

// NOLINTEND(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment)

/// Sees an application's buffer as a matrix with element (i, j) at `offset + i * row_stride +
/// j * col_stride`, counted in elements. The buffer is retained, and must be of the OpenCL context
/// of `where`.
template <class T>
const matrix_view<T> wrap(context const& where, cl_mem memory, std::int64_t offset,
                          std::int64_t rows, std::int64_t cols, std::int64_t row_stride,
                          std::int64_t col_stride) {
  const detail::view wrapped{.memory = memory,
                             .type = detail::type_of<std::remove_const_t<T>>,
                             .size = detail::checked_shape(rows, cols),
                             .offset = offset,
                             .row_stride = row_stride,
                             .col_stride = col_stride};
  return matrix_view<T>(detail::array_handle(wrapped, where));
}

/// The transpose, of a matrix or of each in a batch. That of a matrix or a view is a view, and can
/// be assigned to.
template <detail::array_like E>
decltype(auto) trans(E&& e) {
  using value = detail::value_of<E>;
  static_assert(detail::rank_of<E> >= 2,
                "atidlas: a vector has no transpose; use outer(x, y) for x * trans(y), and "
                "trans(A) * x for trans(x) * A");
  if constexpr (detail::stored<E> && detail::rank_of<E> == 2) {
    using view = const matrix_view<detail::viewed<E>>;
    return view({tree_of(e), detail::transposed(tree_of(e).elements())});
  } else {
    constexpr int rank = detail::rank_of<E> > 2 ? detail::rank_of<E> : 2;
    const detail::node root = detail::transposition(detail::shape_of(e));
    return detail::make_expression<value, rank, detail::doubling_in<E>>(
        root, tree_of(std::forward<E>(e)));
  }
}

/// The conjugate transpose, which is a view where `trans` is.
template <detail::array_like E>
decltype(auto) adjoint(E&& e) {
  using turned = decltype(trans(std::forward<E>(e)));
  if constexpr (!detail::is_complex(detail::type_in<E>)) {
    return trans(std::forward<E>(e));
  } else if constexpr (detail::stored<turned>) {
    return turned({tree_of(e), detail::conjugated(detail::transposed(tree_of(e).elements()))});
  } else {
    return detail::elementwise<detail::value_of<E>>(detail::op::conj, trans(std::forward<E>(e)));
  }
}

}  // namespace atidlas
