#pragma once

#include <atidlas/types.hpp>
#include <functional>
#include <string>
#include <string_view>

// OpenCL C for values of any width. A width of 1 is a scalar. A mask is made of ints and follows
// OpenCL's comparisons: true is 1 in a scalar, and -1 in a vector.

namespace atidlas::codegen {

/// "float", "float8".
std::string type_name(element_type type, int width = 1);

/// Component `index` of the named vector.
std::string lane(std::string_view vector, int index, int width);

/// The `count` components of the named vector from `first` on.
std::string lanes(std::string_view vector, int first, int count, int width);

/// A vector put together from `part(0)`, `part(part_width)`, ..., each of `part_width` components.
std::string vector_of(element_type type, int width, std::function<std::string(int)> const& part,
                      int part_width = 1);

/// A scalar in every component.
std::string splat(std::string_view scalar, element_type type, int width);

std::string convert(std::string_view value, element_type from, element_type to, int width);

/// A comparison of values of `type`, as a mask.
std::string to_mask(std::string_view comparison, element_type type, int width);

/// A mask, as the condition of a `?:` between values of `type`.
std::string to_condition(std::string_view mask, element_type type, int width);

/// `index + step`, leaving out a step of 0.
std::string plus(std::string_view index, int step);

}  // namespace atidlas::codegen
