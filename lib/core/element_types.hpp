#pragma once

#include <array>
#include <atidlas/detail/type_rules.hpp>
#include <atidlas/types.hpp>
#include <cstddef>
#include <string_view>

namespace atidlas::core {

using detail::computed_in;
using detail::is_complex;
using detail::is_floating;
using detail::real_part;

struct type_info {
  element_type type;
  std::string_view name;    ///< In profiles and messages.
  std::string_view stored;  ///< OpenCL C for an element in memory,
  int bytes;
  std::string_view value;  ///< and for one that has been loaded.
  int value_bytes;
};

inline constexpr std::array type_table{
    type_info{element_type::boolean, "bool", "uchar", 1, "int", 4},
    type_info{element_type::u8, "u8", "uchar", 1, "int", 4},
    type_info{element_type::i32, "i32", "int", 4, "int", 4},
    type_info{element_type::i64, "i64", "long", 8, "long", 8},
    type_info{element_type::f16, "f16", "ushort", 2, "float", 4},
    type_info{element_type::bf16, "bf16", "ushort", 2, "float", 4},
    type_info{element_type::f32, "f32", "float", 4, "float", 4},
    type_info{element_type::f64, "f64", "double", 8, "double", 8},
    type_info{element_type::c64, "c64", "float2", 8, "complex_float", 8},
    type_info{element_type::c128, "c128", "double2", 16, "complex_double", 16},
};

inline constexpr std::array<std::string_view, 3> precision_names{"ieee", "split", "tf32"};

constexpr std::string_view name_of(precision exactness) {
  return precision_names.at(static_cast<std::size_t>(exactness));
}

constexpr type_info const& info(element_type type) {
  return type_table[static_cast<std::size_t>(type)];
}

}  // namespace atidlas::core
