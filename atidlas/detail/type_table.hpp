#pragma once

#include <array>
#include <atidlas/half.hpp>
#include <atidlas/types.hpp>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <tuple>
#include <type_traits>

// What is known of each element type. A new type is an enumerator, and a row here in the same
// place.

namespace atidlas::detail {

/// A value of one kind can be taken as one of any later kind.
enum class type_kind : std::uint8_t { mask, integer, real, complex };

struct type_info {
  element_type type;
  type_kind kind;
  int bytes;                ///< Of an element in memory,
  int value_bytes;          ///< and of one that a kernel has loaded.
  element_type computed;    ///< The narrow types are for storage alone, and compute in another.
  element_type summed;      ///< What a sum of many is kept in.
  element_type part;        ///< Of a complex type's real part; any other type is its own.
  std::string_view name;    ///< In profiles and messages.
  std::string_view numpy;   ///< The name of its dtype.
  std::string_view stored;  ///< OpenCL C for an element in memory,
  std::string_view value;   ///< and for one that has been loaded.
  bool is_unsigned = false;
};

/// The row of the type that the host knows as `T`.
template <class T>
struct type_row {
  type_info facts;
};

template <class... Ts>
struct type_rows : std::array<type_info, sizeof...(Ts)> {
  using host_types = std::tuple<Ts...>;
  constexpr explicit type_rows(type_row<Ts>... rows)
      : std::array<type_info, sizeof...(Ts)>{
            (rows.facts.is_unsigned = std::is_unsigned_v<Ts>, rows.facts)...} {}
};

inline constexpr auto type_table = [] {
  using enum element_type;
  using enum type_kind;
  using cfloat = std::complex<float>;
  using cdouble = std::complex<double>;
  // clang-format off
  return type_rows{
    //                       type     kind     bytes   computed summed part     name    NumPy         stored     value
    type_row<bool>         {{boolean, mask,    1,  4,  boolean, i64,   boolean, "bool", "bool",       "uchar",   "int"}},
    type_row<std::int8_t>  {{i8,      integer, 1,  4,  i32,     i64,   i8,      "i8",   "int8",       "char",    "int"}},
    type_row<std::uint8_t> {{u8,      integer, 1,  4,  i32,     i64,   u8,      "u8",   "uint8",      "uchar",   "int"}},
    type_row<std::int16_t> {{i16,     integer, 2,  4,  i32,     i64,   i16,     "i16",  "int16",      "short",   "int"}},
    type_row<std::uint16_t>{{u16,     integer, 2,  4,  i32,     i64,   u16,     "u16",  "uint16",     "ushort",  "int"}},
    type_row<std::int32_t> {{i32,     integer, 4,  4,  i32,     i64,   i32,     "i32",  "int32",      "int",     "int"}},
    type_row<std::int64_t> {{i64,     integer, 8,  8,  i64,     i64,   i64,     "i64",  "int64",      "long",    "long"}},
    type_row<std::uint32_t>{{u32,     integer, 4,  4,  u32,     u64,   u32,     "u32",  "uint32",     "uint",    "uint"}},
    type_row<std::uint64_t>{{u64,     integer, 8,  8,  u64,     u64,   u64,     "u64",  "uint64",     "ulong",   "ulong"}},
    type_row<half>         {{f16,     real,    2,  4,  f32,     f32,   f16,     "f16",  "float16",    "ushort",  "float"}},
    type_row<bfloat16>     {{bf16,    real,    2,  4,  f32,     f32,   bf16,    "bf16", "bfloat16",   "ushort",  "float"}},
    type_row<float>        {{f32,     real,    4,  4,  f32,     f32,   f32,     "f32",  "float32",    "float",   "float"}},
    type_row<double>       {{f64,     real,    8,  8,  f64,     f64,   f64,     "f64",  "float64",    "double",  "double"}},
    type_row<cfloat>       {{c64,     complex, 8,  8,  c64,     c64,   f32,     "c64",  "complex64",  "float2",  "complex_float"}},
    type_row<cdouble>      {{c128,    complex, 16, 16, c128,    c128,  f64,     "c128", "complex128", "double2", "complex_double"}}};
  // clang-format on
}();

constexpr std::size_t place_of(element_type t) { return static_cast<std::size_t>(t); }

constexpr type_info const& info(element_type t) { return type_table[place_of(t)]; }

}  // namespace atidlas::detail
