#pragma once

#include <atidlas/detail/window.hpp>
#include <cstdint>
#include <optional>
#include <string>

#include "core/view.hpp"

namespace atidlas::core {

using detail::all_axes;
using detail::axis_order;
using detail::axis_set;
using detail::col_axis;
using detail::extents_of;
using detail::most_axes;
using detail::per_axis;
using detail::row_axis;
using detail::size_of;
using detail::unit_extents;
using detail::window;

inline constexpr axis_set last_axis = 1U << col_axis;

constexpr bool contains(axis_set axes, int axis) { return (axes >> axis & 1U) != 0; }

/// With extents of 1 along `axes`.
constexpr per_axis collapsed(per_axis extents, axis_set axes) {
  for (int axis = 0; axis < most_axes; ++axis)
    extents[axis] = contains(axes, axis) ? 1 : extents[axis];
  return extents;
}

/// The batch's axes in their order, and then the matrix's in this layout.
constexpr axis_order order_of(layout matrix) {
  axis_order order{};
  for (std::uint8_t axis = 0; axis < most_axes; ++axis) order[axis] = axis;
  if (matrix == layout::column_major) std::swap(order[row_axis], order[col_axis]);
  return order;
}
inline constexpr axis_order c_order = order_of(layout::row_major);

/// Of the last two axes.
constexpr shape matrix_of(per_axis const& extents) {
  return {extents[row_axis], extents[col_axis]};
}

constexpr per_axis with_matrix(per_axis extents, shape size) {
  extents[row_axis] = size.rows;
  extents[col_axis] = size.cols;
  return extents;
}

/// The extents that both can be stretched to along their axes of extent 1, if there are any.
constexpr std::optional<per_axis> broadcast(per_axis a, per_axis const& b) {
  for (int axis = 0; axis < most_axes; ++axis) {
    if (a[axis] == 1) a[axis] = b[axis];
    if (b[axis] != 1 && b[axis] != a[axis]) return std::nullopt;
  }
  return a;
}

/// "2x3x4", without the leading extents of 1.
std::string describe(per_axis const& extents);

/// Throws if an extent is negative, or their product is beyond any memory.
window dense(per_axis const& extents, axis_order const& order = c_order);

/// Axes of extent 1 come first.
axis_order order_of(window const& w);
window permuted(window const& w, axis_order const& order);
/// The order in which these axes come first, and all are otherwise as they were.
axis_order moved_to_front(axis_set axes);
/// With the last two axes exchanged.
window transposed(window w);
constexpr window stretched(window w, per_axis const& extents) {
  w.extents = extents;
  return w;
}

/// The same elements, in C's order, with other extents, if strides can say them.
std::optional<window> reshaped(window const& w, per_axis const& extents);

/// Whether every address is at least 0 and below `capacity`.
bool lies_within(window const& w, std::int64_t capacity);

/// `seen` is a window on a result that is laid out as `layout`, and `operand` has the place of what
/// each element of that is computed from. Gives those places for `seen`, if strides can say them.
std::optional<window> compose(window const& seen, window const& layout, window const& operand);

/// `seen` has each element of `layout` once, and they are copied to `copies`. Gives the window that
/// has the copies in the shape of `layout`, if strides can say it.
std::optional<window> invert(window const& seen, window const& layout, window const& copies);

/// The addresses of a view that is not packed.
window window_of(view const& v);
/// The elements at `w` in the memory of `base`, which has no structure.
view view_of(window const& w, view base);

/// The same elements of a plain view, down the columns, in another shape, if strides can say them.
std::optional<view> reshaped(view const& v, shape size);

}  // namespace atidlas::core
