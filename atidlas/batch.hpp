#pragma once

#include <atidlas/context.hpp>
#include <atidlas/detail/basic_array.hpp>
#include <atidlas/expression.hpp>
#include <atidlas/tensor.hpp>
#include <atidlas/views.hpp>
#include <cstdint>
#include <utility>

namespace atidlas {

/// Column-major matrices of one shape, one after another on a device. A statement works on them all
/// in one launch. It is a value: a copy is deep, and a move or a swap takes constant time.
template <class T>
class batch : public detail::basic_array<T, 3> {
  using base = detail::basic_array<T, 3>;
  static constexpr element_type type = detail::type_of<T>;
  static constexpr layout order = layout::column_major;

 public:
  /// No elements, and no context until it is assigned to.
  batch() : base({type, {0, 0, 0}}) {}

  /// Zeros.
  explicit batch(std::int64_t count, std::int64_t rows, std::int64_t cols,
                 atidlas::context const& where = default_context())
      : base({type, {rows, cols, count}, order, where}) {
    this->handle().zero();
  }

  /// Uploads `count * rows * cols` elements.
  batch(std::int64_t count, std::int64_t rows, std::int64_t cols, detail::host_data<T> const& data,
        atidlas::context const& where = default_context())
      : base({type, {rows, cols, count}, order, where}) {
    copy_from(data);
  }

  /// Evaluates an expression, on the context of its operands.
  template <detail::array_like E>
  explicit(detail::rank_of<E> != 3) batch(E const& value)  // NOLINT(*-explicit-constructor)
      : base(evaluated(value, nullptr)) {}

  template <detail::array_like E>
  batch(E const& value, atidlas::context const& where) : base(evaluated(value, &where)) {}

  batch(batch const& other) : base(evaluated(other, nullptr)) {}
  batch(batch&& other) noexcept : batch() { swap(*this, other); }
  ~batch() = default;

  /// Keeps the storage if the shape is the same, and otherwise takes new storage.
  template <detail::operand E>
  batch& operator=(E const& value) {
    detail::evaluate_resizing(this->handle(), order,
                              detail::flatten(detail::assigned_tree<T, 3>(value)));
    return *this;
  }
  batch& operator=(batch const& other) {
    if (this != &other) operator=<batch>(other);
    return *this;
  }
  /// Takes the storage of `other`, unless that could be told from a copy.
  batch& operator=(batch&& other) {  // NOLINT(*-noexcept-move-*): it may copy.
    if (this == &other) return *this;
    if (detail::keeps_storage(this->handle(), other.handle()) && this->handle().is_shared()) {
      return *this = std::as_const(other);
    }
    batch taken(std::move(other));
    swap(*this, taken);
    return *this;
  }

  friend void swap(batch& a, batch& b) noexcept { std::swap(a.handle(), b.handle()); }

  /// The number of matrices.
  std::int64_t count() const { return this->elements().size.batches; }
  std::int64_t rows() const { return this->elements().size.rows; }
  std::int64_t cols() const { return this->elements().size.cols; }

  /// Uploads exactly `size()` elements into the storage that this batch has.
  void copy_from(detail::host_data<T> const& from) {
    this->handle().upload(from.data(), from.size());
  }
  /// The same, with each matrix given in either layout.
  void copy_from(detail::host_data<T> const& from, layout given) {
    this->handle().upload(from.data(), from.size(), given);
  }

  const matrix_view<T> operator[](std::int64_t index) { return matrix_view<T>(matrix_at(index)); }
  const matrix_view<const T> operator[](std::int64_t index) const {
    return matrix_view<const T>(matrix_at(index));
  }

  /// The same block of every matrix.
  const tensor_view<T, 3> operator()(detail::selection rows, detail::selection cols) {
    return tensor_view<T, 3>(detail::as_tensor(this->handle()))(all, rows, cols);
  }
  const tensor_view<const T, 3> operator()(detail::selection rows, detail::selection cols) const {
    return tensor_view<const T, 3>(detail::as_tensor(this->handle()))(all, rows, cols);
  }

 private:
  template <class E>
  static detail::array_handle evaluated(E const& value, atidlas::context const* where) {
    return detail::evaluate_new(type, order, detail::flatten(detail::assigned_tree<T, 3>(value)),
                                where);
  }

  detail::array_handle matrix_at(std::int64_t index) const {
    return this->part(detail::matrix_of(this->elements(), index));
  }
};

/// Element i of `v` for all of matrix i, in elementwise operations on a batch.
template <detail::array_like E>
auto each_matrix(E&& v) {
  static_assert(detail::rank_of<E> == 1, "atidlas: each_matrix takes a vector");
  const detail::window one_each{detail::extent_list<3>(detail::shape_of(v).rows, 1, 1).all};
  return detail::make_tensor<detail::value_of<E>, 3, detail::doubling_in<E>>(
      {.code = detail::op::view, .axes = &one_each}, tree_of(std::forward<E>(v)));
}

}  // namespace atidlas
