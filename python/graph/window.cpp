#include "window.hpp"

#include <algorithm>
#include <atidlas/detail/node.hpp>
#include <cstdlib>
#include <limits>
#include <utility>

namespace atidlas::python {
namespace {

/// The one factor that makes the strides of `unit` those of `w`.
std::optional<std::int64_t> stride_ratio(window const& w, window const& unit) {
  std::int64_t ratio = 0;
  for (int axis = 0; axis < 3; ++axis) {
    if (unit.strides[axis] != 0) ratio = w.strides[axis] / unit.strides[axis];
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (w.strides[axis] != ratio * unit.strides[axis]) return std::nullopt;
  }
  return ratio;
}

window scaled(window w, std::int64_t ratio, std::int64_t origin) {
  for (std::int64_t& stride : w.strides) stride *= ratio;
  w.offset = origin + w.offset * ratio;
  return w;
}

triple indices_at(window const& layout, std::int64_t address) {
  triple indices{};
  for (int axis = 0; axis < 3; ++axis) {
    if (layout.strides[axis] != 0)
      indices[axis] = address / layout.strides[axis] % layout.extents[axis];
  }
  return indices;
}

}  // namespace

window dense(triple const& extents, axis_order const& order) {
  detail::checked_shape(extents[1], extents[2], extents[0]);
  window result{.extents = extents};
  std::int64_t step = 1;
  for (int place = 3; place-- > 0;) {
    const int axis = order[place];
    if (extents[axis] <= 1) continue;
    result.strides[axis] = step;
    step *= extents[axis];
  }
  return result;
}

axis_order order_of(window const& w) {
  const auto rank = [&](int axis) {
    const bool is_unit = w.extents[axis] == 1;
    return std::pair(
        is_unit ? std::numeric_limits<std::int64_t>::min() : -std::abs(w.strides[axis]), axis);
  };
  axis_order order = c_order;
  std::ranges::sort(order, {}, rank);
  return order;
}

window permuted(window const& w, axis_order const& order) {
  window result{.offset = w.offset};
  for (int axis = 0; axis < 3; ++axis) {
    result.extents[axis] = w.extents[order[axis]];
    result.strides[axis] = w.strides[order[axis]];
  }
  return result;
}

bool lies_within(window const& w, std::int64_t capacity) {
  if (w.count() == 0) return true;
  if (w.offset < 0 || w.offset >= capacity) return false;
  std::int64_t first = w.offset;
  std::int64_t last = w.offset;
  for (int axis = 0; axis < 3; ++axis) {
    const std::int64_t steps = w.extents[axis] - 1;
    const std::int64_t stride = w.strides[axis];
    // By division, so that no stride is long enough to overflow.
    if (steps > 0 && (stride > capacity / steps || stride < -capacity / steps)) return false;
    (stride < 0 ? first : last) += steps * stride;
  }
  return first >= 0 && last < capacity;
}

std::optional<window> compose(window const& seen, window const& layout, window const& operand) {
  if (const auto ratio = stride_ratio(operand, layout)) return scaled(seen, *ratio, operand.offset);

  // Each step of `seen` moves the result's indices as its first does, unless one of them wraps.
  const triple start = indices_at(layout, seen.offset);
  triple lowest = start;
  triple highest = start;
  window result{.extents = seen.extents, .offset = operand.offset};
  for (int axis = 0; axis < 3; ++axis) {
    result.offset += start[axis] * operand.strides[axis];
    const triple next = indices_at(layout, seen.offset + seen.strides[axis]);
    for (int own = 0; own < 3; ++own) {
      const std::int64_t step = next[own] - start[own];
      (step < 0 ? lowest : highest)[own] += step * (seen.extents[axis] - 1);
      result.strides[axis] += step * operand.strides[own];
    }
  }
  for (int own = 0; own < 3; ++own) {
    if (lowest[own] < 0 || highest[own] >= layout.extents[own]) return std::nullopt;
  }
  return result;
}

std::optional<window> invert(window const& seen, window const& layout, window const& copies) {
  if (seen != dense(seen.extents, order_of(seen)) || seen.count() != layout.count())
    return std::nullopt;
  // Both are dense, so `layout` is just as well a window on `seen`.
  return compose(layout, seen, copies);  // NOLINT(readability-suspicious-call-argument)
}

detail::view view_of(window const& w, element_type type) {
  detail::view v{.type = type,
                 .size = w.size(),
                 .offset = w.offset,
                 .row_stride = w.strides[1],
                 .col_stride = w.strides[2],
                 .batch_stride = w.strides[0]};
  // The planner takes a stride of 0 for a broadcast, so a single line gets that of a dense matrix.
  if (v.size.rows == 1 && v.size.cols == 1) v.row_stride = 1;
  if (v.size.cols == 1) {
    v.col_stride = v.size.rows * v.row_stride;
  } else if (v.size.rows == 1) {
    v.row_stride = v.size.cols * v.col_stride;
  }
  return v;
}

}  // namespace atidlas::python
