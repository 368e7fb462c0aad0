#pragma once

#include <algorithm>
#include <cstdint>

#include "core/view.hpp"

// Bands, triangles, mirrors and packing: what a view can be besides a strided rectangle.

namespace atidlas::core {

using detail::diagonal_kind;
using detail::outside_band;

constexpr bool is_bounded(band b) { return b != band{}; }
constexpr band flipped(band b) { return {b.above, b.below}; }
constexpr bool contains(band outer, band inner) {
  return outer.below >= inner.below && outer.above >= inner.above;
}
/// The least band that contains both.
constexpr band hull(band a, band b) {
  return {std::max(a.below, b.below), std::max(a.above, b.above)};
}
/// The least band that has the main diagonal too.
constexpr band with_diagonal(band b) { return hull(b, {0, 0}); }
/// The most elements that a row or a column of `extent` has in the band.
constexpr std::int64_t breadth(band b, std::int64_t extent) {
  return is_bounded(b) ? std::clamp<std::int64_t>(b.below + b.above + 1, 0, extent) : extent;
}

constexpr bool is_packed(view const& v) { return v.col_growth != 0 || v.row_growth != 0; }
constexpr bool is_mirrored(view const& v) { return v.outside >= outside_band::mirror; }
constexpr bool is_plain(view const& v) { return !is_banded(v) && !is_packed(v); }
/// Whether the stored band leaves out both corners, as a triangle's does not.
constexpr bool is_narrow(view const& v) {
  return v.stored.below < v.size.rows - 1 && v.stored.above < v.size.cols - 1;
}
/// Of a triangle, or a mirrored one. A diagonal counts as lower.
constexpr bool is_upper(view const& v) { return v.stored.above > 0; }

/// The band outside which a view is zero by its structure: with its mirror image and its diagonal.
constexpr band nonzero_band(view const& v) {
  const std::int64_t wider = std::max(v.stored.below, v.stored.above);
  if (is_mirrored(v)) return is_narrow(v) ? with_diagonal({wider, wider}) : band{};
  return v.diagonal == diagonal_kind::unit ? with_diagonal(v.stored) : v.stored;
}

/// Of element (i, j), as if it were stored.
constexpr std::int64_t address(view const& v, std::int64_t i, std::int64_t j) {
  return v.offset + i * v.row_stride + j * v.col_stride +
         v.col_growth * v.row_stride * j * (j - 1) / 2 +
         v.row_growth * v.col_stride * i * (i - 1) / 2;
}

/// All of the rectangle, as if every element were stored.
view unbounded(view v);
/// What assigning to `v` writes, with zeros elsewhere.
view stored_part(view v);
/// The stored triangle without its diagonal.
view strict_part(view v);
/// What a mirrored view has across the diagonal from `part`, which is some of what it stores.
view reflected(view part, outside_band mirror);

/// The block at (i, j) of a view without a mirror. It lies on the diagonal, or clear of it.
view sub_block(view v, std::int64_t i, std::int64_t j, std::int64_t rows, std::int64_t cols);

}  // namespace atidlas::core
