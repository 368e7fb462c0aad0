#pragma once

#include <algorithm>
#include <atidlas/detail/lines.hpp>
#include <atidlas/error.hpp>
#include <atidlas/operators.hpp>
#include <cstdint>
#include <string>
#include <utility>

// Each works along one axis: `per_row`, `per_col`, or a number. Without one, it goes along a
// vector, down each column of a matrix, or along a tensor's last axis.

namespace atidlas {
namespace detail {

template <element_type Type, class E, class... Axis>
auto scan(op code, E&& e, Axis... axis) {
  static definition const& name = define({.name = "scan"});
  const attributes given{.axis = axis_in<E>(axis...), .mode = static_cast<int>(code)};
  return along_lines<type_for<Type>>(name, given, std::forward<E>(e));
}

}  // namespace detail

/// Each element is the sum of those up to it. Masks and integers are summed in `std::int64_t`. The
/// error of a floating sum does not grow with its length, and every run gives the same bits.
template <detail::array_like E, class... Axis>
  requires detail::line_axis<Axis...>
auto cumsum(E&& e, Axis... axis) {
  return detail::scan<detail::summed_in(detail::type_in<E>)>(detail::op::add, std::forward<E>(e),
                                                             axis...);
}

template <detail::array_like E, class... Axis>
  requires detail::line_axis<Axis...>
auto cumprod(E&& e, Axis... axis) {
  return detail::scan<detail::summed_in(detail::type_in<E>)>(detail::op::multiply,
                                                             std::forward<E>(e), axis...);
}

/// The largest so far. From a NaN on, it is NaN.
template <detail::array_like E, class... Axis>
  requires detail::line_axis<Axis...>
auto cummax(E&& e, Axis... axis) {
  detail::require_real<detail::type_in<E>>();
  return detail::scan<detail::arithmetic_in(detail::type_in<E>)>(detail::op::maximum,
                                                                 std::forward<E>(e), axis...);
}

template <detail::array_like E, class... Axis>
  requires detail::line_axis<Axis...>
auto cummin(E&& e, Axis... axis) {
  detail::require_real<detail::type_in<E>>();
  return detail::scan<detail::arithmetic_in(detail::type_in<E>)>(detail::op::minimum,
                                                                 std::forward<E>(e), axis...);
}

/// Each element less the one before it, and so on `times` times. Each time leaves one fewer. An
/// operand that is an expression is computed at once, and so are all but the last differences.
template <detail::array_like E, class... Axis>
  requires detail::line_axis<Axis...>
auto diff(E const& e, int times = 1, Axis... axis) {
  if (times < 1) throw shape_error("cannot take " + std::to_string(times) + " differences");
  const int along = detail::axis_in<E>(axis...);
  const auto differences = [along]<class T>(detail::tensor_handle later) {
    const std::int64_t length = later.axes.extents[along];
    const std::int64_t skipped = std::min<std::int64_t>(length, 1);
    detail::tensor_handle earlier = later;
    later.pick(along, range(skipped, length));
    earlier.pick(along, range(0, length - skipped));
    return detail::view_like<T, E>(later) - detail::view_like<T, E>(earlier);
  };
  using value = detail::type_for<detail::arithmetic_in(detail::type_in<E>)>;
  detail::tensor_handle elements = detail::elements_of(e);
  // The expression converts what it reads, so its type is the same whichever it is given.
  for (; times > 1 && elements.axes.extents[along] > 0; --times)
    elements = detail::elements_of(differences.template operator()<value>(elements));
  return detail::lying_as(e, differences.template operator()<value>(elements));
}

template <detail::array_like E, class Axis>
  requires(detail::line_axis<Axis> && !std::same_as<Axis, int>)
auto diff(E const& e, Axis axis) {
  return diff(e, 1, axis);
}

}  // namespace atidlas
