#pragma once

#include <array>
#include <atidlas/detail/type_rules.hpp>
#include <atidlas/types.hpp>
#include <cstddef>
#include <string_view>
#include <tuple>

namespace atidlas::core {

using detail::computed_in;
using detail::has_more_digits_than_float;
using detail::info;
using detail::is_complex;
using detail::is_double;
using detail::is_floating;
using detail::is_half;
using detail::is_long_integer;
using detail::is_short_integer;
using detail::real_part;
using detail::type_info;
using detail::type_table;

/// Calls `use` with a value of the C++ type of such elements.
template <std::size_t Place = 0, class Use>
auto with_host_type(element_type type, Use const& use) {
  if constexpr (Place + 1 < type_table.size()) {
    if (type_table[Place].type != type) return with_host_type<Place + 1>(type, use);
  }
  return use(std::tuple_element_t<Place, decltype(type_table)::host_types>{});
}

inline constexpr std::array<std::string_view, 3> precision_names{"ieee", "split", "tf32"};

constexpr std::string_view name_of(precision exactness) {
  return precision_names.at(static_cast<std::size_t>(exactness));
}

}  // namespace atidlas::core
