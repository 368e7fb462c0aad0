#pragma once

#include <array>
#include <atidlas/detail/type_rules.hpp>
#include <atidlas/types.hpp>
#include <cstddef>
#include <string_view>

namespace atidlas::core {

using detail::computed_in;
using detail::has_more_digits_than_float;
using detail::info;
using detail::is_complex;
using detail::is_double;
using detail::is_floating;
using detail::is_half;
using detail::is_long_integer;
using detail::real_part;
using detail::type_info;
using detail::type_table;

inline constexpr std::array<std::string_view, 3> precision_names{"ieee", "split", "tf32"};

constexpr std::string_view name_of(precision exactness) {
  return precision_names.at(static_cast<std::size_t>(exactness));
}

}  // namespace atidlas::core
