#pragma once

#include <atidlas/batch.hpp>
#include <atidlas/detail/parts.hpp>
#include <atidlas/detail/sized.hpp>
#include <cstdint>
#include <utility>

namespace atidlas {

/// A `batch` that takes its sizes and indices in Armadillo's order: rows, columns and then slices.
template <class T>
class basic_cube : public batch<T>,
                   public detail::array_members<basic_cube<T>>,
                   public detail::writing_members<basic_cube<T>> {
  using index = std::int64_t;

 public:
  basic_cube() = default;
  /// Zeros.
  basic_cube(index rows, index cols, index slices,
             atidlas::context const& where = default_context())
      : batch<T>(slices, rows, cols, where) {}
  template <class How>
  basic_cube(index rows, index cols, index slices, detail::filling<How> const& how,
             atidlas::context const& where = default_context())
      : basic_cube(rows, cols, slices, where) {
    how.apply(*this);
  }
  template <detail::orientation Lies, class... Rest>
  explicit basic_cube(detail::sized<3, Lies> extents, Rest const&... rest)
      : basic_cube(extents.rows, extents.cols, extents.batches, rest...) {}

  template <detail::array_like E>
  explicit(detail::rank_of<E> != 3) basic_cube(E const& value)  // NOLINT(*-explicit-constructor)
      : batch<T>(value) {}
  basic_cube(basic_cube const& other) : batch<T>(static_cast<batch<T> const&>(other)) {}
  basic_cube(basic_cube&& other) noexcept : batch<T>(static_cast<batch<T>&&>(other)) {}
  ~basic_cube() = default;

  template <detail::operand E>
  basic_cube& operator=(E const& value) {
    batch<T>::operator=(value);
    return *this;
  }
  basic_cube& operator=(basic_cube const& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    batch<T>::operator=(static_cast<batch<T> const&>(other));
    return *this;
  }
  basic_cube& operator=(basic_cube&& other) {  // NOLINT(*-noexcept-move-*): it may copy.
    batch<T>::operator=(static_cast<batch<T>&&>(other));
    return *this;
  }

  /// If the shape differs, it takes new storage, of zeros.
  void set_size(index rows, index cols, index slices) {
    if (shape{rows, cols, slices} == this->handle().size()) return;
    *this = basic_cube(rows, cols, slices, this->context());
  }

  const matrix_view<T> slice(index k) { return (*this)[k]; }
  const matrix_view<const T> slice(index k) const { return (*this)[k]; }
  const element_view<T> operator()(index i, index j, index k) { return slice(k)(i, j); }
  const element_view<const T> operator()(index i, index j, index k) const { return slice(k)(i, j); }

  index const& n_rows = this->elements().size.rows;
  index const& n_cols = this->elements().size.cols;
  index const& n_slices = this->elements().size.batches;
  index const& n_elem = this->handle().count();
};

}  // namespace atidlas
