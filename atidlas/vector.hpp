#pragma once

#include <algorithm>
#include <atidlas/context.hpp>
#include <atidlas/detail/basic_array.hpp>
#include <atidlas/detail/parts.hpp>
#include <atidlas/detail/sized.hpp>
#include <atidlas/expression.hpp>
#include <atidlas/views.hpp>
#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

namespace atidlas {

/// A vector on a device. It is a value: a copy is deep, and a move or a swap takes constant time.
template <class T>
class vector : public detail::basic_vector<T, vector<T>> {
  using base = detail::basic_vector<T, vector>;
  static constexpr element_type type = detail::type_of<T>;

 public:
  /// No elements, and no context until it is assigned to.
  vector() : base({type, {0, 1}}) {}

  /// Zeros.
  explicit vector(std::int64_t size, atidlas::context const& where = default_context())
      : base({type, {size, 1}, layout::column_major, where}) {
    this->handle().zero();
  }

  /// With elements as `fill::ones` or its like says.
  template <class How>
  vector(std::int64_t size, detail::filling<How> const& how,
         atidlas::context const& where = default_context())
      : vector(size, where) {
    how.apply(*this);
  }
  /// The same, for `size(x)`.
  template <int Rank, detail::orientation Lies, class... Rest>
  explicit vector(detail::sized<Rank, Lies> extents, Rest const&... rest)
      : vector(detail::length_of(extents), rest...) {}

  explicit vector(detail::host_data<T> const& data,
                  atidlas::context const& where = default_context())
      : base({type, {static_cast<std::int64_t>(data.size()), 1}, layout::column_major, where}) {
    copy_from(data);
  }

  vector(std::initializer_list<T> data, atidlas::context const& where = default_context())
      : vector(detail::host_data<T>(data.begin(), data.size()), where) {}

  // These two are mistakes, and say so.
  template <detail::wrong_data<T> Data>
    requires(!detail::host_scalar<Data>)
  explicit vector(Data const& /*data*/) : vector() {
    detail::refuse_data<Data>();
  }
  template <detail::host_scalar Value>
  vector(std::int64_t /*size*/, Value /*value*/) : vector() {
    detail::refuse_data<Value>();
  }

  /// Evaluates an expression, on the context of its operands.
  template <detail::array_like E>
    requires(!detail::one_index<E>)
  explicit(detail::rank_of<E> != 1) vector(E const& value)  // NOLINT(*-explicit-constructor)
      : base(evaluated(value, nullptr)) {}

  template <detail::array_like E>
  vector(E const& value, atidlas::context const& where) : base(evaluated(value, &where)) {}

  vector(vector const& other) : base(evaluated(other, nullptr)) {}
  vector(vector&& other) noexcept : vector() { swap(*this, other); }
  ~vector() = default;

  /// Keeps the storage if the size is the same, and otherwise takes new storage.
  template <detail::operand E>
  vector& operator=(E const& value) {
    detail::evaluate_resizing(this->handle(), layout::column_major,
                              detail::flatten(detail::assigned_tree<T, 1>(value)));
    return *this;
  }
  vector& operator=(vector const& other) {
    if (this != &other) operator=<vector>(other);
    return *this;
  }
  vector& operator=(std::initializer_list<T> data) {
    operator=<vector>(vector(data, this->context()));
    return *this;
  }
  vector& operator=(std::vector<T> const& data) {
    *this = vector(data, this->context());
    return *this;
  }
  /// Takes the storage of `other`, unless that could be told from a copy.
  vector& operator=(vector&& other) {  // NOLINT(*-noexcept-move-*): it may copy.
    if (this == &other) return *this;
    if (detail::keeps_storage(this->handle(), other.handle()) && this->handle().is_shared()) {
      return *this = std::as_const(other);
    }
    vector taken(std::move(other));
    swap(*this, taken);
    return *this;
  }

  friend void swap(vector& a, vector& b) noexcept { std::swap(a.handle(), b.handle()); }

  /// Uploads exactly `size()` elements into the storage that this vector has.
  void copy_from(detail::host_data<T> const& from) {
    this->handle().upload(from.data(), from.size());
  }

  /// If the size differs, it takes new storage, of zeros.
  void set_size(std::int64_t size) {
    if (size != this->size()) *this = vector(size, this->context());
  }
  /// The same, but the elements that both sizes have keep their values.
  void resize(std::int64_t size) {
    if (size == this->size()) return;
    vector resized(size, this->context());
    const range kept(0, std::min(size, this->size()));
    resized(kept) = (*this)(kept);
    swap(*this, resized);
  }
  void reset() { set_size(0); }

  // NOLINTBEGIN(google-explicit-constructor)
  operator vector_view<T>() { return whole(); }
  operator vector_view<const T>() const { return whole(); }
  // NOLINTEND(google-explicit-constructor)

 private:
  template <class E>
  static detail::array_handle evaluated(E const& value, atidlas::context const* where) {
    return detail::evaluate_new(type, layout::column_major,
                                detail::flatten(detail::assigned_tree<T, 1>(value)), where);
  }

  vector_view<T> whole() const { return vector_view<T>(this->handle()); }
};

template <detail::array_like E>
vector(E const&) -> vector<detail::value_of<E>>;

}  // namespace atidlas
