#pragma once

#include <atidlas/detail/opencl_handles.hpp>
#include <atidlas/types.hpp>
#include <cstdint>
#include <limits>

namespace atidlas::detail {

/// Element (i, j) is stored if -below <= j - i <= above. The others are zero, and are never read.
struct band {
  static constexpr std::int64_t unbounded = std::numeric_limits<std::int64_t>::max();

  std::int64_t below = unbounded;
  std::int64_t above = unbounded;

  friend bool operator==(band const&, band const&) = default;
};

/// A matrix in memory: element (i, j) is at `offset + i * row_stride + j * col_stride`. In a batch,
/// each next matrix is `batch_stride` further on.
///
/// Layouts, transposes, blocks, diagonals and reversals are all strides, and a broadcast is a
/// stride of 0. A view owns nothing.
struct view {
  cl_mem memory = nullptr;
  int temporary = -1;  ///< Names one of a plan's temporaries, which have no memory until they run.
  element_type type = element_type::f32;
  bool conjugated = false;  ///< Memory holds the conjugates of the elements.
  shape size{};
  std::int64_t offset = 0;
  std::int64_t row_stride = 1;
  std::int64_t col_stride = 1;
  std::int64_t batch_stride = 0;
  band stored{};

  friend bool operator==(view const&, view const&) = default;
};

/// The indices that a `range` or `all` picks from a dimension.
struct selection {
  selection(range picked) : indices(picked) {}  // NOLINT(google-explicit-constructor)
  selection(all_t /*all*/) : whole(true) {}     // NOLINT(google-explicit-constructor)

  range indices{0, 0};
  bool whole = false;
};

view transposed(view v);
view conjugated(view v);
/// The layout that walks `v` with the shorter steps.
layout layout_of(view const& v);

// These throw `shape_error` for an index outside `v`. Rows and diagonals come as columns.
view block_of(view v, selection rows, selection cols);
view row_of(view const& v, std::int64_t i);
view col_of(view v, std::int64_t j);
view diagonal_of(view v, std::int64_t k);
view element_of(view v, std::int64_t i, std::int64_t j);
view matrix_of(view batch, std::int64_t index);

}  // namespace atidlas::detail
