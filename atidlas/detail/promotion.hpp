#pragma once

#include <atidlas/detail/node.hpp>
#include <atidlas/detail/type_rules.hpp>
#include <atidlas/types.hpp>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <tuple>
#include <type_traits>
#include <utility>

// The way between C++ types and `element_type`.

namespace atidlas::detail {

using element_types = decltype(type_table)::host_types;

template <element_type Type>
using type_for = std::tuple_element_t<place_of(Type), element_types>;

/// `long` and `long long` are distinct types even where they have one size.
template <class T>
concept long_type = std::is_same_v<T, long> || std::is_same_v<T, unsigned long> ||
                    std::is_same_v<T, long long> || std::is_same_v<T, unsigned long long>;

template <class T, class Listed>
inline constexpr bool is_stored_as =
    std::is_same_v<T, Listed> ||
    (long_type<T> && std::is_integral_v<Listed> &&
     std::is_signed_v<T> == std::is_signed_v<Listed> &&
     sizeof(std::conditional_t<long_type<T>, T, char>) == sizeof(Listed));

/// The place of `T` in the list, or the list's length.
template <class T, class... Ts>
constexpr std::size_t place_among(std::tuple<Ts...> const* /*list*/) {
  std::size_t place = 0;
  static_cast<void>(((is_stored_as<T, Ts> || (++place, false)) || ...));
  return place;
}

template <class T>
inline constexpr std::size_t place_for = place_among<T>(static_cast<element_types*>(nullptr));

/// What arrays can hold, and expressions yield.
template <class T>
concept element = (place_for<T> < type_table.size());

template <element T>
inline constexpr element_type type_of = type_table[place_for<T>].type;

template <class T>
concept host_scalar =
    std::is_arithmetic_v<std::remove_cvref_t<T>> || element<std::remove_cvref_t<T>>;

/// A host scalar's type, when there is no array for it to take one from. A `size()` or a `1u`
/// does not make arithmetic unsigned.
template <class S>
constexpr element_type own_type() {
  if constexpr (element<S>) {
    if (!is_long_integer(type_of<S>) || std::is_signed_v<S>) return type_of<S>;
  }
  if (std::is_floating_point_v<S>) return element_type::f64;
  return sizeof(S) < 4 ? element_type::i32 : element_type::i64;
}

/// Converts to the integer type `T` as a device does, but refuses to cut an integer down.
template <class T, class S>
type_for<computed_in(type_of<T>)> as_integer(S value) {
  using computed = type_for<computed_in(type_of<T>)>;
  if constexpr (is_floating(own_type<S>())) {
    using limits = std::numeric_limits<T>;
    const auto real = static_cast<long double>(value);
    if (real >= static_cast<long double>(limits::max())) return limits::max();
    if (real > limits::min()) return static_cast<computed>(real);
    return real < 0 ? limits::min() : T{0};
  } else {
    if (!std::in_range<computed>(+value))
      refuse_scalar(static_cast<double>(value), type_of<computed>);
    return static_cast<computed>(+value);
  }
}

/// A host scalar, in the type that arrays of `T` compute in.
template <class T, class S>
scalar_bits captured(S value) {
  using computed = type_for<computed_in(type_of<T>)>;
  using part = type_for<real_part(type_of<computed>)>;
  if constexpr (is_complex(own_type<S>()) && is_complex(type_of<T>)) {
    return scalar_bits(computed(value));
  } else if constexpr (is_complex(own_type<S>())) {
    return scalar_bits(static_cast<part>(value != S{}));  // As a mask; all else is refused.
  } else if constexpr (!is_floating(type_of<T>) && !std::is_same_v<T, bool>) {
    return scalar_bits(as_integer<T>(value));
  } else if constexpr (is_half(type_of<T>)) {
    return scalar_bits(static_cast<float>(T(static_cast<double>(value))));
  } else {
    return scalar_bits(computed(static_cast<part>(value)));
  }
}

}  // namespace atidlas::detail
