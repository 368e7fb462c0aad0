#pragma once

#include <array>
#include <atidlas/types.hpp>
#include <cstdint>

// Strides along up to eight axes. An array of a lower rank has leading axes of extent 1, so the
// last two axes are always a matrix's rows and columns, and those before them make a batch.

namespace atidlas::detail {

inline constexpr int most_axes = 8;
inline constexpr int row_axis = most_axes - 2;
inline constexpr int col_axis = most_axes - 1;

using per_axis = std::array<std::int64_t, most_axes>;
/// A permutation. As a layout, it goes from the axis with the longest steps to that with the least.
using axis_order = std::array<std::uint8_t, most_axes>;
/// Bit `a` stands for axis `a`.
using axis_set = std::uint32_t;
inline constexpr axis_set all_axes = (1U << most_axes) - 1;

inline constexpr per_axis unit_extents{1, 1, 1, 1, 1, 1, 1, 1};

constexpr per_axis extents_of(shape size) {
  return {1, 1, 1, 1, 1, size.batches, size.rows, size.cols};
}

constexpr shape size_of(per_axis const& extents) {
  shape size{extents[row_axis], extents[col_axis]};
  for (int axis = 0; axis < row_axis; ++axis) size.batches *= extents[axis];
  return size;
}

/// Some elements of a run of memory. An axis of extent 1 has stride 0, so that equal windows
/// compare equal, and to broadcast one is to change its extents.
struct window {
  per_axis extents = unit_extents;
  per_axis strides{};
  std::int64_t offset = 0;

  shape size() const { return size_of(extents); }
  std::int64_t count() const { return size().rows * size().cols * size().batches; }

  friend bool operator==(window const&, window const&) = default;
};

}  // namespace atidlas::detail
