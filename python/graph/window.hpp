#pragma once

#include <array>
#include <atidlas/detail/view.hpp>
#include <cstdint>
#include <optional>

namespace atidlas::python {

/// One number for each of three axes. A lower rank has leading axes of extent 1, so to a kernel
/// they are batches, rows and columns.
using triple = std::array<std::int64_t, 3>;

/// The axes, from the one with the longest steps to the one with the shortest.
using axis_order = std::array<int, 3>;
inline constexpr axis_order c_order{0, 1, 2};

/// Some elements of a run of memory. An axis of extent 1 has stride 0, so that equal windows
/// compare equal, and to broadcast one is to change its extents.
struct window {
  triple extents{1, 1, 1};
  triple strides{};
  std::int64_t offset = 0;

  std::int64_t count() const { return extents[0] * extents[1] * extents[2]; }
  shape size() const { return {extents[1], extents[2], extents[0]}; }

  friend bool operator==(window const&, window const&) = default;
};

/// Throws if an extent is negative, or their product is beyond any memory.
window dense(triple const& extents, axis_order const& order = c_order);

/// Axes of extent 1 come first.
axis_order order_of(window const& w);
window permuted(window const& w, axis_order const& order);

/// Whether every address is at least 0 and below `capacity`.
bool lies_within(window const& w, std::int64_t capacity);

/// `seen` is a window on a result that is laid out as `layout`, and `operand` has the place of what
/// each element of that is computed from. Gives those places for `seen`, if strides can say them.
std::optional<window> compose(window const& seen, window const& layout, window const& operand);

/// `seen` has each element of `layout` once, and they are copied to `copies`. Gives the window that
/// has the copies in the shape of `layout`, if strides can say it.
std::optional<window> invert(window const& seen, window const& layout, window const& copies);

/// As yet without memory.
detail::view view_of(window const& w, element_type type);

}  // namespace atidlas::python
