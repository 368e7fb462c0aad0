#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "core/view.hpp"

// Strides along any number of axes. An array of a lower rank has leading axes of extent 1, so the
// last two axes are always a matrix's rows and columns, and those before them make a batch.

namespace atidlas::core {

inline constexpr int most_axes = 3;
inline constexpr int row_axis = most_axes - 2;
inline constexpr int col_axis = most_axes - 1;

using per_axis = std::array<std::int64_t, most_axes>;

/// The axes, from the one with the longest steps to the one with the shortest.
using axis_order = std::array<std::uint8_t, most_axes>;

/// The batch's axes in their order, and then the matrix's in this layout.
constexpr axis_order order_of(layout matrix) {
  axis_order order{};
  for (std::uint8_t axis = 0; axis < most_axes; ++axis) order[axis] = axis;
  if (matrix == layout::column_major) std::swap(order[row_axis], order[col_axis]);
  return order;
}
inline constexpr axis_order c_order = order_of(layout::row_major);

constexpr per_axis extents_of(shape size) {
  per_axis extents{};
  extents.fill(1);
  extents[row_axis - 1] = size.batches;
  extents[row_axis] = size.rows;
  extents[col_axis] = size.cols;
  return extents;
}
inline constexpr per_axis unit_extents = extents_of({1, 1});

constexpr shape shape_of(per_axis const& extents) {
  shape size{extents[row_axis], extents[col_axis]};
  for (int axis = 0; axis < row_axis; ++axis) size.batches *= extents[axis];
  return size;
}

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

/// As Python prints a tuple.
std::string describe(std::span<const std::int64_t> extents);

/// Some elements of a run of memory. An axis of extent 1 has stride 0, so that equal windows
/// compare equal, and to broadcast one is to change its extents.
struct window {
  per_axis extents = unit_extents;
  per_axis strides{};
  std::int64_t offset = 0;

  shape size() const { return shape_of(extents); }
  std::int64_t count() const { return core::count(size()); }

  friend bool operator==(window const&, window const&) = default;
};

/// Throws if an extent is negative, or their product is beyond any memory.
window dense(per_axis const& extents, axis_order const& order = c_order);

/// Axes of extent 1 come first.
axis_order order_of(window const& w);
window permuted(window const& w, axis_order const& order);
/// With the last two axes exchanged.
window transposed(window w);
constexpr window stretched(window w, per_axis const& extents) {
  w.extents = extents;
  return w;
}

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

}  // namespace atidlas::core
