#include "codegen/values.hpp"

#include <fmt/core.h>

#include "core/element_types.hpp"

namespace atidlas::codegen {
namespace {

/// Vector comparisons yield, and vector conditions take, integers as wide as the values.
bool has_long_conditions(element_type type, int width) {
  return width > 1 && core::info(type).bytes == 8;
}

}  // namespace

std::string type_name(element_type type, int width) {
  const std::string_view name = core::info(type).opencl;
  return width == 1 ? std::string(name) : fmt::format("{}{}", name, width);
}

std::string lane(std::string_view vector, int index, int width) {
  return lanes(vector, index, 1, width);
}

std::string lanes(std::string_view vector, int first, int count, int width) {
  std::string result(vector);
  if (count == width) return result;
  result += ".s";
  for (int index = first; index < first + count; ++index) result += fmt::format("{:x}", index);
  return result;
}

std::string vector_of(element_type type, int width, std::function<std::string(int)> const& part,
                      int part_width) {
  if (part_width == width) return part(0);
  std::string parts = part(0);
  for (int first = part_width; first < width; first += part_width) parts += ", " + part(first);
  return fmt::format("(({})({}))", type_name(type, width), parts);
}

std::string splat(std::string_view scalar, element_type type, int width) {
  if (width == 1) return std::string(scalar);
  return fmt::format("(({})({}{}))", type_name(type, width),
                     type == element_type::boolean ? "-" : "", scalar);
}

std::string convert(std::string_view value, element_type from, element_type to, int width) {
  if (from == to) return std::string(value);
  if (to == element_type::boolean) return to_mask(fmt::format("{} != 0", value), from, width);
  if (core::info(from).floating && !core::info(to).floating) {
    // Saturation should turn NaN into 0 by itself, but NVIDIA's does not for doubles.
    return fmt::format("convert_{0}_sat(isnan({1}) ? ({2})(0) : {1})", type_name(to, width), value,
                       type_name(from, width));
  }
  const bool negate = from == element_type::boolean && width > 1;
  return fmt::format("convert_{}({}{})", type_name(to, width), negate ? "-" : "", value);
}

std::string to_mask(std::string_view comparison, element_type type, int width) {
  if (!has_long_conditions(type, width)) return fmt::format("({})", comparison);
  return fmt::format("convert_int{}({})", width, comparison);
}

std::string to_condition(std::string_view mask, element_type type, int width) {
  if (!has_long_conditions(type, width)) return std::string(mask);
  return fmt::format("convert_long{}({})", width, mask);
}

std::string plus(std::string_view index, int step) {
  return step == 0 ? std::string(index) : fmt::format("{} + {}", index, step);
}

}  // namespace atidlas::codegen
