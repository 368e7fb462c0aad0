#pragma once

#include <algorithm>
#include <atidlas/context.hpp>
#include <atidlas/detail/basic_array.hpp>
#include <atidlas/detail/parts.hpp>
#include <atidlas/detail/sized.hpp>
#include <atidlas/expression.hpp>
#include <atidlas/views.hpp>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

namespace atidlas {

/// A matrix on a device. It is a value: a copy is deep, and a move or a swap takes constant time.
template <class T>
class matrix : public detail::basic_matrix<T, matrix<T>> {
  using base = detail::basic_matrix<T, matrix>;
  using rows_in_braces = std::initializer_list<std::initializer_list<T>>;
  static constexpr element_type type = detail::type_of<T>;

 public:
  /// No elements, and no context until it is assigned to.
  matrix() : base({type, {}}) {}

  /// Zeros.
  explicit matrix(std::int64_t rows, std::int64_t cols, atidlas::layout order,
                  atidlas::context const& where = default_context())
      : base({type, {rows, cols}, order, where}), layout_(order) {
    this->handle().zero();
  }
  explicit matrix(std::int64_t rows, std::int64_t cols,
                  atidlas::context const& where = default_context())
      : matrix(rows, cols, atidlas::layout::column_major, where) {}

  /// With elements as `fill::ones` or its like says.
  template <class How>
  matrix(std::int64_t rows, std::int64_t cols, detail::filling<How> const& how,
         atidlas::context const& where = default_context())
      : matrix(rows, cols, where) {
    how.apply(*this);
  }
  /// The same, for `size(A)`.
  template <int Rank, detail::orientation Lies, class... Rest>
  explicit matrix(detail::sized<Rank, Lies> extents, Rest const&... rest)
      : matrix(extents.rows, extents.cols, rest...) {}

  /// Uploads `rows * cols` elements, which are in the layout that the matrix is to have.
  matrix(std::int64_t rows, std::int64_t cols, detail::host_data<T> const& data,
         atidlas::layout order, atidlas::context const& where = default_context())
      : base({type, {rows, cols}, order, where}), layout_(order) {
    copy_from(data);
  }
  matrix(std::int64_t rows, std::int64_t cols, detail::host_data<T> const& data,
         atidlas::context const& where = default_context())
      : matrix(rows, cols, data, atidlas::layout::column_major, where) {}

  // These two are mistakes, and say so.
  template <std::integral Side>
  explicit matrix(Side /*side*/) : matrix() {
    detail::refuse_data<Side>();
  }
  template <detail::wrong_data<T> Data>
  matrix(std::int64_t /*rows*/, std::int64_t /*cols*/, Data const& /*data*/) : matrix() {
    detail::refuse_data<Data>();
  }

  /// Written by rows, and stored by columns.
  matrix(rows_in_braces rows, atidlas::context const& where = default_context())
      : matrix(std::ssize(rows), rows.size() == 0 ? 0 : std::ssize(*rows.begin()), by_columns(rows),
               where) {}

  /// Evaluates an expression, on the context of its operands.
  template <detail::array_like E>
  explicit(detail::rank_of<E> != 2) matrix(E const& value)  // NOLINT(*-explicit-constructor)
      : base(evaluated(value, atidlas::layout::column_major, nullptr)) {}

  template <detail::array_like E>
  matrix(E const& value, atidlas::context const& where)
      : base(evaluated(value, atidlas::layout::column_major, &where)) {}

  matrix(matrix const& other)
      : base(evaluated(other, other.layout_, nullptr)), layout_(other.layout_) {}
  matrix(matrix&& other) noexcept : matrix() { swap(*this, other); }
  ~matrix() = default;

  /// Keeps the storage if the shape is the same, and otherwise takes new storage. The layout stays.
  template <detail::operand E>
  matrix& operator=(E const& value) {
    detail::evaluate_resizing(this->handle(), layout_,
                              detail::flatten(detail::assigned_tree<T, 2>(value)));
    return *this;
  }
  /// New storage has the layout of `other`, as in a copy.
  matrix& operator=(matrix const& other) {
    if (this == &other) return *this;
    const atidlas::layout order =
        detail::keeps_storage(this->handle(), other.handle()) ? layout_ : other.layout_;
    detail::evaluate_resizing(this->handle(), order, detail::flatten(other.handle()));
    layout_ = order;
    return *this;
  }
  matrix& operator=(rows_in_braces rows) {
    operator=<matrix>(matrix(rows, this->context()));
    return *this;
  }
  /// Takes the storage of `other`, unless that could be told from a copy.
  matrix& operator=(matrix&& other) {  // NOLINT(*-noexcept-move-*): it may copy.
    if (this == &other) return *this;
    if (detail::keeps_storage(this->handle(), other.handle()) &&
        (this->handle().is_shared() || layout_ != other.layout_)) {
      return *this = std::as_const(other);
    }
    matrix taken(std::move(other));
    swap(*this, taken);
    return *this;
  }

  friend void swap(matrix& a, matrix& b) noexcept {
    std::swap(a.handle(), b.handle());
    std::swap(a.layout_, b.layout_);
  }

  atidlas::layout layout() const { return layout_; }

  /// Uploads exactly `size()` elements, in this matrix's layout, into the storage that it has.
  void copy_from(detail::host_data<T> const& from) {
    this->handle().upload(from.data(), from.size());
  }
  /// The same, given in either layout.
  void copy_from(detail::host_data<T> const& from, atidlas::layout order) {
    this->handle().upload(from.data(), from.size(), order);
  }

  /// If the shape differs, it takes new storage, of zeros.
  void set_size(std::int64_t rows, std::int64_t cols) {
    if (shape{rows, cols} == this->handle().size()) return;
    *this = matrix(rows, cols, layout_, this->context());
  }
  /// The same, but the elements that both shapes have keep their values.
  void resize(std::int64_t rows, std::int64_t cols) {
    if (shape{rows, cols} == this->handle().size()) return;
    matrix resized(rows, cols, layout_, this->context());
    const range kept_rows(0, std::min(rows, this->rows()));
    const range kept_cols(0, std::min(cols, this->cols()));
    resized(kept_rows, kept_cols) = (*this)(kept_rows, kept_cols);
    swap(*this, resized);
  }
  void reset() { set_size(0, 0); }

  // These take new storage. A range includes both of its ends.
  void shed_rows(std::int64_t first, std::int64_t last) { splice(*this, per_row, first, last + 1); }
  void shed_cols(std::int64_t first, std::int64_t last) { splice(*this, per_col, first, last + 1); }
  void shed_row(std::int64_t i) { shed_rows(i, i); }
  void shed_col(std::int64_t j) { shed_cols(j, j); }
  void insert_rows(std::int64_t before, detail::array_like auto const& added) {
    splice(*this, per_row, before, before, added);
  }
  void insert_cols(std::int64_t before, detail::array_like auto const& added) {
    splice(*this, per_col, before, before, added);
  }

  // NOLINTBEGIN(google-explicit-constructor)
  operator matrix_view<T>() { return whole(); }
  operator matrix_view<const T>() const { return whole(); }
  // NOLINTEND(google-explicit-constructor)

 private:
  template <class E>
  static detail::array_handle evaluated(E const& value, atidlas::layout order,
                                        atidlas::context const* where) {
    return detail::evaluate_new(type, order, detail::flatten(detail::assigned_tree<T, 2>(value)),
                                where);
  }

  static std::vector<T> by_columns(rows_in_braces braces) {
    const std::span rows(braces);
    if (rows.empty()) return {};
    std::vector<T> result(rows.size() * rows[0].size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::span row(rows[i]);
      detail::check_row_length(i, row.size(), rows[0].size());
      for (std::size_t j = 0; j < row.size(); ++j) result[i + j * rows.size()] = row[j];
    }
    return result;
  }

  matrix_view<T> whole() const { return matrix_view<T>(this->handle()); }

  // The strides cannot tell the layout of a single row or column, and it must outlast a resize.
  atidlas::layout layout_ = atidlas::layout::column_major;
};

template <detail::array_like E>
matrix(E const&) -> matrix<detail::value_of<E>>;

}  // namespace atidlas
