#include "core/view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atidlas/error.hpp>
#include <cstdlib>
#include <utility>

#include "core/element_types.hpp"
#include "core/structure.hpp"
#include "core/text.hpp"

namespace atidlas::detail {

view transposed(view v) {
  std::swap(v.size.rows, v.size.cols);
  std::swap(v.row_stride, v.col_stride);
  std::swap(v.stored.below, v.stored.above);
  std::swap(v.row_growth, v.col_growth);
  return v;
}

view conjugated(view v) {
  v.conjugated = !v.conjugated;
  return v;
}

layout layout_of(view const& v) {
  if (core::is_packed(v)) return v.row_growth != 0 ? layout::row_major : layout::column_major;
  return std::abs(v.col_stride) < std::abs(v.row_stride) ? layout::row_major : layout::column_major;
}

}  // namespace atidlas::detail

namespace atidlas::core {

view dense_view(element_type type, shape size, layout order) {
  const bool by_rows = order == layout::row_major;
  return {.type = type,
          .size = size,
          .row_stride = by_rows ? std::max<std::int64_t>(size.cols, 1) : 1,
          .col_stride = by_rows ? 1 : std::max<std::int64_t>(size.rows, 1),
          .batch_stride = size.batches > 1 ? size.rows * size.cols : 0};
}

view repeated(view column, shape size, bool as_rows) {
  column.col_stride = 0;
  if (as_rows) column = transposed(column);
  column.size = size;
  return column;
}

view everywhere(view v, shape size) {
  v.row_stride = v.batch_stride = 0;
  v.outer = {};
  return repeated(v, size);
}

bool is_dense(view const& v) {
  const view c = layout_of(v) == layout::row_major ? transposed(v) : v;
  return is_plain(c) && !has_outer_axes(c) && !c.conjugated &&
         (c.size.rows <= 1 || c.row_stride == 1) &&
         (c.size.cols <= 1 || c.col_stride == c.size.rows) &&
         (c.size.batches <= 1 || c.batch_stride == c.size.rows * c.size.cols);
}

std::int64_t dense_bytes(view const& v) { return count(v.size) * info(v.type).bytes; }

interval address_range(view const& v) {
  interval result{v.offset, v.offset};
  const auto go = [&](std::int64_t extent, std::int64_t stride) {
    const std::int64_t travel = (extent - 1) * stride;
    (travel < 0 ? result.first : result.last) += travel;
  };
  std::int64_t inner = v.size.batches;
  for (auto const& [extent, stride] : outer_axes(v)) {
    go(extent, stride);
    inner /= extent;
  }
  go(inner, v.batch_stride);
  go(v.size.cols, v.col_stride);
  go(v.size.rows, v.row_stride);
  if (is_packed(v)) {
    const view c = v.row_growth != 0 ? transposed(v) : v;
    const std::int64_t gain =
        c.col_growth * c.row_stride * (c.size.cols - 1) * (c.size.cols - 2) / 2;
    (gain < 0 ? result.first : result.last) += gain;
  }
  return result;
}

void check_bounds(view const& v, std::int64_t capacity) {
  if (count(v.size) == 0) return;
  // By division, so that no stride is large enough to overflow `address_range`.
  const auto fits = [&](std::int64_t extent, std::int64_t stride) {
    const std::int64_t largest = extent > 1 ? capacity / (extent - 1) : band::unbounded / 16;
    return stride >= -largest && stride <= largest;
  };
  if (v.offset >= 0 && v.offset < capacity && fits(v.size.rows, v.row_stride) &&
      fits(v.size.cols, v.col_stride) && address_range(v).first >= 0 &&
      address_range(v).last < capacity) {
    return;
  }
  throw shape_error(
      fmt::format("a {} view at offset {} with strides {} and {} does not fit in a buffer of {} "
                  "elements",
                  describe(v.size), v.offset, v.row_stride, v.col_stride, capacity));
}

}  // namespace atidlas::core
