#pragma once

#include <atidlas/types.hpp>
#include <functional>
#include <span>
#include <string>
#include <string_view>

// OpenCL C for values of any width. A width of 1 is a scalar. A mask is made of ints and follows
// OpenCL's comparisons: true is 1 in a scalar, and -1 in a vector. A narrow type's value is held
// in the type that it computes in. A complex value is a struct of two real ones, `re` and `im`, so
// a vector of them needs no shuffles.

namespace atidlas::codegen {

/// "float", "float8".
std::string type_name(element_type type, int width = 1);

/// Of the unsigned integers that are as wide as the type's real part.
std::string unsigned_name(element_type type, int width);

/// The lowest or the highest value of a real type, as one scalar.
std::string extreme(element_type type, bool lowest);

/// Component `index` of the named vector.
std::string lane(std::string_view vector, element_type type, int index, int width);

/// The `count` components of the named vector from `first` on.
std::string lanes(std::string_view vector, element_type type, int first, int count, int width);

/// A vector put together from `part(0)`, `part(part_width)`, ..., each of `part_width` components.
std::string vector_of(element_type type, int width, std::function<std::string(int)> const& part,
                      int part_width = 1);

/// The same from scalars, which may be masks.
std::string from_lanes(element_type type, int width, std::function<std::string(int)> const& part);

/// Component `index` of each of the `width` vectors named `stem`0, `stem`1, ...: a line of their
/// transpose.
std::string crosswise(std::string_view stem, element_type type, int index, int width);

/// A scalar in every component.
std::string splat(std::string_view scalar, element_type type, int width);

std::string zero(element_type type, int width = 1);

/// A call of one of the helper functions, for values of this type and width.
std::string helper_call(std::string_view name, element_type type, int width,
                        std::string_view arguments);

/// Whether a value could be rounded on its way to float, and then again to `to`.
bool rounds_twice(element_type from, element_type to);

/// It rounds or wraps as storing would.
std::string convert(std::string_view value, element_type from, element_type to, int width);

/// A comparison of values of `type`, as a mask.
std::string to_mask(std::string_view comparison, element_type type, int width);

/// A mask, as the condition of a `?:` between values of `type`.
std::string to_condition(std::string_view mask, element_type type, int width);

/// What to append to a value to get each of its real parts: nothing, or ".re" and ".im".
std::span<const std::string_view> parts_of(element_type type);

/// The real vector 0, 1, 2 and so on.
std::string lane_numbers(element_type type, int width);

/// The named real vector's components, merged in pairs by a pattern such as "fmin({}, {})".
std::string lane_fold(std::string_view pattern, std::string_view vector, element_type type,
                      int width);

/// The sum of the named vector's components.
std::string lane_sum(std::string_view vector, element_type type, int width);

/// The absolute value of a named value, or for a complex one the sum of its parts'.
std::string magnitude(std::string_view value, element_type type);

/// Statements for `sum += term`.
std::string add_to(std::string_view sum, std::string_view term, element_type type);

/// The same with Kahan's compensation, which is kept in `error`, from zero. They change `term`.
std::string add_compensated(std::string_view sum, std::string_view error, std::string_view term,
                            element_type type, int width = 1);

/// Statements for `sum += a * b`: by `fma` if `fused`, and else in the device's fastest way.
std::string multiply_add(std::string_view sum, std::string_view a, std::string_view b,
                         element_type type, bool fused = false);

/// Statements that write `value`, of `width`, from element `index` on in `array`, which is local
/// memory of vectors of `array_width`. The index is a multiple of the width.
std::string store_lanes(std::string_view array, int array_width, std::string_view index,
                        std::string_view value, element_type type, int width);

/// One element of such an array.
std::string load_lane(std::string_view array, int array_width, std::string_view index,
                      element_type type);

/// `index + step`, leaving out a step of 0.
std::string plus(std::string_view index, int step);

}  // namespace atidlas::codegen
