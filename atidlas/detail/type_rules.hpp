#pragma once

#include <atidlas/detail/type_table.hpp>
#include <atidlas/types.hpp>
#include <cstdint>

// Which type an operation computes in. The rules work on run-time values, and so at compile time.

namespace atidlas::detail {

constexpr element_type real_part(element_type t) { return info(t).part; }
constexpr element_type computed_in(element_type t) { return info(t).computed; }
constexpr element_type summed_in(element_type t) { return info(t).summed; }

constexpr bool is_complex(element_type t) { return info(t).kind == type_kind::complex; }
/// Real or complex.
constexpr bool is_floating(element_type t) { return info(t).kind >= type_kind::real; }
/// Real or complex.
constexpr bool is_double(element_type t) { return real_part(t) == element_type::f64; }
/// `half` or `bfloat16`.
constexpr bool is_half(element_type t) { return is_floating(t) && info(t).bytes == 2; }
constexpr bool is_integer(element_type t) { return info(t).kind == type_kind::integer; }
/// Of 8 or 16 bits.
constexpr bool is_short_integer(element_type t) { return is_integer(t) && info(t).bytes < 4; }
/// An integer with more digits than a float.
constexpr bool is_long_integer(element_type t) { return is_integer(t) && info(t).bytes >= 4; }
constexpr bool has_more_digits_than_float(element_type t) {
  return is_double(t) || is_long_integer(t);
}

/// Masks count as 0 and 1.
constexpr element_type arithmetic_in(element_type t) {
  return t == element_type::boolean ? element_type::i32 : computed_in(t);
}

constexpr element_type floating_in(element_type t) {
  return is_floating(t) ? computed_in(t) : element_type::f32;
}

constexpr element_type complex_in(element_type t) {
  return is_double(t) ? element_type::c128 : element_type::c64;
}

constexpr element_type single_in(element_type t) {
  return is_complex(t) ? element_type::c64 : element_type::f32;
}

constexpr element_type double_in(element_type t) {
  return is_complex(t) ? element_type::c128 : element_type::f64;
}

/// Any floating type is wider than any integer. Integers meet in a type that holds both, but none
/// holds `u64` and a signed one, which then gives way as it does in C++.
constexpr element_type wider(element_type a, element_type b) {
  using enum element_type;
  type_info const& x = info(real_part(a));
  type_info const& y = info(real_part(b));
  if (is_integer(a) && is_integer(b) && x.is_unsigned != y.is_unsigned) {
    if (a == u64 || b == u64) return u64;
    if (a == u32 || b == u32) return i64;
  }
  const element_type real =
      (x.kind == y.kind ? x.bytes < y.bytes : x.kind < y.kind) ? y.type : x.type;
  return is_complex(a) || is_complex(b) ? complex_in(real) : computed_in(real);
}

/// An operand gives way to the type of one that stands higher.
enum class standing : std::uint8_t { host_scalar, device_scalar, array };

/// The type in which an operand of type `weak` meets one that stands higher.
constexpr element_type adopted(element_type weak, standing of_weak, element_type strong) {
  if (!is_floating(strong) && of_weak == standing::device_scalar) return wider(weak, strong);
  if (is_complex(weak)) return complex_in(strong);
  if (is_floating(weak)) return floating_in(strong);
  return strong == element_type::boolean ? computed_in(weak) : computed_in(strong);
}

constexpr element_type promoted(element_type a, standing of_a, element_type b, standing of_b) {
  if (of_a == of_b) return wider(a, b);
  return of_a < of_b ? adopted(a, of_a, b) : adopted(b, of_b, a);
}

}  // namespace atidlas::detail
