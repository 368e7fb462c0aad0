#pragma once

#include <atidlas/types.hpp>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

// Elements of any type, as the bytes of a buffer. A component is a real element, or either part of
// a complex one.

namespace atidlas::core {

std::string bytes_of(element_type type, std::span<const double> components);

double component(element_type type, std::string_view bytes, std::size_t index);

}  // namespace atidlas::core
