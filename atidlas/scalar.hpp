#pragma once

#include <atidlas/context.hpp>
#include <atidlas/detail/basic_array.hpp>
#include <atidlas/expression.hpp>
#include <utility>

namespace atidlas {

/// One number on a device. It can stand wherever a host scalar can, and nothing waits for its
/// value but reading it. A copy is deep, and a move or a swap takes constant time.
template <class T>
class scalar : public detail::basic_array<T, 0> {
  using base = detail::basic_array<T, 0>;
  static constexpr element_type type = detail::type_of<T>;

 public:
  /// Zero.
  scalar() : scalar(default_context()) {}
  explicit scalar(atidlas::context const& where)
      : base({type, {1, 1}, layout::column_major, where}) {
    this->handle().zero();
  }

  /// A host value, or an expression evaluated on the context of its operands.
  template <detail::operand E>
  explicit(detail::rank_of<E> != 0) scalar(E const& value)  // NOLINT(*-explicit-constructor)
      : base(evaluated(value, nullptr)) {}

  template <detail::operand E>
  scalar(E const& value, atidlas::context const& where) : base(evaluated(value, &where)) {}

  scalar(scalar const& other) : base(evaluated(other, nullptr)) {}
  /// `other` has no value until it is assigned to.
  scalar(scalar&& other) noexcept : base({type, {0, 1}}) { swap(*this, other); }
  ~scalar() = default;

  template <detail::operand E>
  scalar& operator=(E const& value) {
    if (this->size() == 0) {
      this->handle() = evaluated(value, nullptr);
    } else {
      detail::evaluate(this->handle(), detail::flatten(detail::assigned_tree<T, 0>(value)));
    }
    return *this;
  }
  scalar& operator=(scalar const& other) {
    if (this != &other) operator=<scalar>(other);
    return *this;
  }
  /// Takes the storage of `other`, unless that could be told from a copy.
  scalar& operator=(scalar&& other) {  // NOLINT(*-noexcept-move-*): it may copy.
    if (this == &other) return *this;
    if (detail::keeps_storage(this->handle(), other.handle()) && this->handle().is_shared()) {
      return *this = std::as_const(other);
    }
    scalar taken(std::move(other));
    swap(*this, taken);
    return *this;
  }

  friend void swap(scalar& a, scalar& b) noexcept { std::swap(a.handle(), b.handle()); }

  /// The value. Waits for the device.
  T get() const { return this->read(0, 0); }
  /// The same, wherever a number is needed.
  operator T() const { return get(); }  // NOLINT(google-explicit-constructor)

  /// Uploads exactly one element.
  void copy_from(detail::host_data<T> const& from) {
    this->handle().upload(from.data(), from.size());
  }

 private:
  template <class E>
  static detail::array_handle evaluated(E const& value, atidlas::context const* where) {
    return detail::evaluate_scalar(type, detail::flatten(detail::assigned_tree<T, 0>(value)),
                                   where);
  }
};

}  // namespace atidlas
