#pragma once

#include <array>
#include <atidlas/detail/opencl_handles.hpp>
#include <atidlas/types.hpp>
#include <cstdint>
#include <limits>

namespace atidlas::detail {

/// The elements (i, j) with -below <= j - i <= above. Either both are unbounded, or neither is.
struct band {
  static constexpr std::int64_t unbounded = std::numeric_limits<std::int64_t>::max();

  std::int64_t below = unbounded;
  std::int64_t above = unbounded;

  friend bool operator==(band const&, band const&) = default;
};

/// What a view has outside its stored band.
enum class outside_band : std::uint8_t {
  zeros,
  stored_zeros,  ///< Memory has them too, so a load needs no check.
  mirror,        ///< Element (j, i), if that is stored.
  conjugate_mirror,
};

enum class diagonal_kind : std::uint8_t {
  stored,
  unit,  ///< Ones, beside the stored band.
  real,  ///< The real parts of what is stored.
};

/// One more axis of a batch. One of extent 1 is not there.
struct outer_axis {
  std::int64_t extent = 1;
  std::int64_t stride = 0;

  friend bool operator==(outer_axis const&, outer_axis const&) = default;
};

/// A matrix in memory: element (i, j) is at `offset + i * row_stride + j * col_stride`. In a batch,
/// each next matrix is `batch_stride` further on, but for the steps along any `outer` axes.
///
/// Layouts, transposes, blocks, diagonals, reversals and band storage are all strides, and a
/// broadcast is a stride of 0. A view owns nothing.
struct view {
  cl_mem memory = nullptr;
  int temporary = -1;  ///< Names one of a plan's temporaries, which have no memory until they run.
  element_type type = element_type::f32;
  bool conjugated = false;  ///< Memory holds the conjugates of the elements.
  outside_band outside = outside_band::zeros;
  diagonal_kind diagonal = diagonal_kind::stored;
  shape size{};
  std::int64_t offset = 0;
  std::int64_t row_stride = 1;
  std::int64_t col_stride = 1;
  std::int64_t batch_stride = 0;
  band stored{};  ///< No other element's memory is read or written.
  /// In a packed triangle, each step to the next column is longer than the last by `col_growth`
  /// row strides: 1 or -1. So the address gains `col_growth * row_stride * j * (j - 1) / 2`.
  std::int8_t col_growth = 0;
  std::int8_t row_growth = 0;  ///< The same for its transpose.
  /// From the inside out, the further axes of a batch whose matrices are not evenly spaced.
  /// `size.batches` counts all the matrices.
  std::array<outer_axis, 5> outer{};

  friend bool operator==(view const&, view const&) = default;
};

/// The ways to see a square matrix as a structured one. The last two take a triangle.
enum class structure_kind : std::uint8_t {
  lower,
  upper,
  unit_lower,
  unit_upper,
  diagonal,
  symmetric,
  hermitian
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

// These throw `shape_error` for sizes that do not fit the structure.
shape square_shape(shape size);
view read_as(view v, structure_kind how);
void check_packed_length(std::int64_t length, std::int64_t side);
view unpacked(view elements, std::int64_t side, structure_kind how);
view from_bands(view bands, std::int64_t rows, std::int64_t cols, band widths);

}  // namespace atidlas::detail
