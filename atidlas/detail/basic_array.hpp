#pragma once

#include <atidlas/context.hpp>
#include <atidlas/detail/array_handle.hpp>
#include <atidlas/detail/host_data.hpp>
#include <atidlas/detail/matrix_members.hpp>
#include <atidlas/detail/members.hpp>
#include <atidlas/detail/writing_members.hpp>
#include <atidlas/expression.hpp>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace atidlas::detail {

/// What scalars, vectors, matrices, batches, tensors and their views can all do.
template <class T, int Rank, class Handle = array_handle>
class basic_array {
  static_assert(element<std::remove_const_t<T>>,
                "atidlas: arrays hold float, double, std::complex of either, half, bfloat16, "
                "integers of 8 to 64 bits, or bool");
  static constexpr bool has_matrices = Rank >= 2 && std::is_same_v<Handle, array_handle>;

 public:
  using value_type = std::remove_const_t<T>;
  static constexpr int rank = Rank;

  /// The number of elements.
  std::int64_t size() const {
    const shape extents = handle_.size();
    return extents.rows * extents.cols * extents.batches;
  }
  /// The context that holds the elements; the default one for an array that never had any.
  atidlas::context context() const { return handle_.context(); }

  /// The elements, without gaps, in this array's layout. Waits for the device.
  std::vector<value_type> to_host() const { return on_host(); }
  /// The same, into exactly `size()` elements of the caller's.
  void copy_to(std::span<value_type> to) const { handle_.download(to.data(), to.size()); }

  /// The same two, with each matrix in the layout that is given.
  std::vector<value_type> to_host(atidlas::layout order) const
    requires has_matrices
  {
    return on_host(order);
  }
  void copy_to(std::span<value_type> to, atidlas::layout order) const
    requires has_matrices
  {
    handle_.download(to.data(), to.size(), order);
  }

  /// The OpenCL buffer, not retained for the caller; null if there are no elements.
  cl_mem buffer() const { return handle_.expose(); }
  /// Where the first element is in `buffer()`, in elements.
  std::int64_t offset() const { return handle_.offset(); }

  explicit operator bool() const
    requires(Rank > 0)
  {
    return refuse_truth_value<basic_array>();
  }

  friend Handle const& tree_of(basic_array const& a) { return a.handle_; }

  /// Prints by rows, leaving out the middle of a large array. Waits for the device.
  friend std::ostream& operator<<(std::ostream& out, basic_array const& a) {
    a.handle_.print(out, Rank);
    return out;
  }

 protected:
  explicit basic_array(Handle handle) : handle_(std::move(handle)) {}

  Handle& handle() { return handle_; }
  Handle const& handle() const { return handle_; }
  view const& elements() const { return handle_.elements(); }
  array_handle part(view const& v) const { return {handle_, v}; }

  value_type read(std::int64_t i, std::int64_t j) const {
    value_type result{};
    part(element_of(elements(), i, j)).download(&result, 1);
    return result;
  }

 private:
  template <class... Order>
  std::vector<value_type> on_host(Order... order) const {
    const auto count = static_cast<std::size_t>(size());
    if constexpr (std::is_same_v<value_type, bool>) {
      const unpacked_bools result(count);
      copy_to(result, order...);
      return std::vector<bool>(result.begin(), result.end());
    } else {
      std::vector<value_type> result;
      result.reserve(count);
      expect_filling(result.data(), count * sizeof(value_type));
      result.resize(count);
      copy_to(result, order...);
      return result;
    }
  }

  Handle handle_;
};

// Armadillo's sizes are data members. Here they refer to the handle, so a copy binds them anew.

/// The accessors of matrices and of their views.
template <class T, class Self>
class basic_matrix : public basic_array<T, 2>,
                     public array_members<Self>,
                     public matrix_members<Self>,
                     public writing_members<Self> {
 public:
  /// Element (i, j) is at `offset() + i * row_stride() + j * col_stride()` in `buffer()`.
  std::int64_t row_stride() const { return this->elements().row_stride; }
  std::int64_t col_stride() const { return this->elements().col_stride; }
  /// Reads one element. Waits for the device.
  std::remove_const_t<T> at(std::int64_t i, std::int64_t j) const { return this->read(i, j); }

  std::int64_t const& n_rows = this->elements().size.rows;
  std::int64_t const& n_cols = this->elements().size.cols;
  std::int64_t const& n_elem = this->handle().count();

 protected:
  explicit basic_matrix(array_handle handle) : basic_array<T, 2>(std::move(handle)) {}
  basic_matrix(basic_matrix const& other) : basic_matrix(other.handle()) {}
};

/// The accessors of vectors and of their views.
template <class T, class Self>
class basic_vector : public basic_array<T, 1>,
                     public array_members<Self>,
                     public vector_members<Self>,
                     public writing_members<Self> {
 public:
  /// Element i is at `offset() + i * stride()` in `buffer()`.
  std::int64_t stride() const { return this->elements().row_stride; }
  /// Reads one element. Waits for the device.
  std::remove_const_t<T> at(std::int64_t i) const { return this->read(i, 0); }

  std::int64_t const& n_rows = this->handle().count();
  static constexpr std::int64_t n_cols = 1;
  std::int64_t const& n_elem = this->handle().count();

 protected:
  explicit basic_vector(array_handle handle) : basic_array<T, 1>(std::move(handle)) {}
  basic_vector(basic_vector const& other) : basic_vector(other.handle()) {}
};

/// `target = value`, for `+=` and the like. A broadcast must not widen a tensor there.
template <class Target, class E>
void update(Target&& target, E const& value) {
  if constexpr (tensor_like<Target> || tensor_like<E>)
    check_assignment(extents_in(tree_of(target)), extents_in(tree_of(value)));
  std::forward<Target>(target) = value;
}

template <class View>
constexpr void refuse_to_move() {
  static_assert(!array_like<View>,
                "atidlas: assigning a view writes its elements, so views cannot be swapped, erased "
                "or sorted; to copy the elements of this one, name it or make it const");
}

}  // namespace atidlas::detail

// The generic swap of two const views would compile, as assignment writes through them. Only an
// overload in its own namespace can stop a qualified call.
namespace std {  // NOLINT(cert-dcl58-cpp, bugprone-std-namespace-modification)
template <atidlas::detail::writable View>
void swap(View const&, View const&) = delete;  // NOLINT(cert-dcl58-cpp, bugprone-std-namespace-*)
}  // namespace std
