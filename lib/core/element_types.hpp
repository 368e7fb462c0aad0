#pragma once

#include <array>
#include <atidlas/types.hpp>
#include <cstddef>
#include <string_view>

namespace atidlas::core {

struct type_info {
  element_type type;
  std::string_view name;    ///< In profiles and messages.
  std::string_view opencl;  ///< Of a value in a kernel.
  int bytes;                ///< Of that value.
  bool floating;
};

inline constexpr std::array type_table{
    type_info{element_type::boolean, "bool", "int", 4, false},
    type_info{element_type::i32, "i32", "int", 4, false},
    type_info{element_type::i64, "i64", "long", 8, false},
    type_info{element_type::f32, "f32", "float", 4, true},
    type_info{element_type::f64, "f64", "double", 8, true},
};

constexpr type_info const& info(element_type type) {
  return type_table[static_cast<std::size_t>(type)];
}

}  // namespace atidlas::core
