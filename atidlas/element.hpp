#pragma once

#include <atidlas/detail/basic_array.hpp>
#include <atidlas/expression.hpp>
#include <atidlas/scalar.hpp>
#include <type_traits>
#include <utility>

namespace atidlas {

// NOLINTBEGIN(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment)

/// One element of an array, as `x(i)` gives it. It is a device scalar, so only reading it waits.
template <class T>
class element_view : public detail::basic_array<T, 0>, public detail::one_element {
  using number = std::remove_const_t<T>;

 public:
  explicit element_view(detail::array_handle handle)
      : detail::basic_array<T, 0>(std::move(handle)) {}
  element_view(element_view const&) = default;

  number get() const { return this->read(0, 0); }
  operator number() const { return get(); }  // NOLINT(google-explicit-constructor)

  template <detail::operand E>
  const element_view operator=(E const& value) const&& {
    detail::evaluate(this->handle(), detail::flatten(detail::assigned_tree<T, 0>(value)));
    return *this;
  }
  const element_view operator=(element_view const& value) const&& {
    return std::move(*this).template operator=<element_view>(value);
  }
  /// After `auto best = x(0)`, `best = x(i)` would overwrite the array.
  template <class E>
  void operator=(E const& /*value*/) const& {
    static_assert(detail::never<E>,
                  "atidlas: this variable refers to an element of an array; in place of auto, give "
                  "it a number's type, as in double v = x(i)");
  }

  // A postfix one gives nothing, since to give the old value it would have to wait.
  const element_view operator++() const&& { return std::move(*this) = *this + 1; }
  const element_view operator--() const&& { return std::move(*this) = *this - 1; }
  void operator++(int) const&& { ++std::move(*this); }
  void operator--(int) const&& { --std::move(*this); }

  template <class I>
  number& operator[](I const& /*index*/) const {
    static_assert(detail::never<I>, "atidlas: write A(i, j) for an element, not A[i][j]");
  }

  /// Uploads exactly one element.
  void copy_from(detail::host_data<number> const& from) const
    requires(!std::is_const_v<T>)
  {
    this->handle().upload(from.data(), from.size());
  }
};

// NOLINTEND(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment)

}  // namespace atidlas

// `std::swap(x(i), x(j))` is a qualified call, which finds no overload in another namespace.
namespace std {  // NOLINT(cert-dcl58-cpp, bugprone-std-namespace-modification)
template <class T>
// NOLINTNEXTLINE(cert-dcl58-cpp, bugprone-std-namespace-*, performance-noexcept-swap)
void swap(atidlas::element_view<T> const&& a, atidlas::element_view<T> const&& b) {
  const atidlas::scalar<T> first = a;
  atidlas::element_view<T>{a} = b;
  atidlas::element_view<T>{b} = first;
}
}  // namespace std
