#pragma once

#include <atidlas/fills.hpp>
#include <atidlas/generators.hpp>
#include <atidlas/math.hpp>
#include <cstdint>
#include <type_traits>

// Evenly spaced values. `Kind` is the type of the elements, or that of a vector or a row. They are
// computed in double where the device has it, and rounded once.

namespace atidlas {
namespace detail {

template <class Kind, class E>
auto as_kind(E const& values) {
  static_assert(rank_of<Kind> <= 1, "atidlas: evenly spaced values make a vector or a row");
  return lying<orientation_of<Kind>>(cast<element_in<Kind>>(values), true);
}

template <class Kind>
auto evenly_spaced(double first, double last, std::int64_t count) {
  const auto i = counting<Kind>(count);
  const double step = count > 1 ? (last - first) / static_cast<double>(count - 1) : 0;
  return where(i == count - 1, last, first + i * step);
}

/// How many of `first`, `first + step`, ... do not pass `last`. Throws `numerical_error` for NaN.
std::int64_t count_of_steps(double first, double step, double last);
/// Throws `numerical_error` unless `value` is one.
std::int64_t whole_number(double value);

}  // namespace detail

/// `count` values from `first` to `last`, both included. One value alone is `last`.
template <class Kind = double>
auto linspace(double first, double last, std::int64_t count = 100) {
  return detail::as_kind<Kind>(detail::evenly_spaced<Kind>(first, last, count));
}

/// Ten to the power of each of those.
template <class Kind = double>
auto logspace(double first, double last, std::int64_t count = 50) {
  return detail::as_kind<Kind>(pow(10, detail::evenly_spaced<Kind>(first, last, count)));
}

/// `first`, `first + step`, and so on, as far as `last`, which is included.
template <class Kind = double>
auto regspace(double first, double step, double last) {
  const auto i = detail::counting<Kind>(detail::count_of_steps(first, step, last));
  if constexpr (std::is_integral_v<detail::element_in<Kind>>) {
    return detail::as_kind<Kind>(detail::whole_number(first) + i * detail::whole_number(step));
  } else {
    return detail::as_kind<Kind>(first + i * step);
  }
}

/// With steps of 1, or of -1 if `last` is the lesser.
template <class Kind = double>
auto regspace(double first, double last) {
  return atidlas::regspace<Kind>(first, first <= last ? 1 : -1, last);
}

}  // namespace atidlas
