#pragma once

#include <atidlas/detail/view.hpp>
#include <cstdint>
#include <span>

namespace atidlas::core {

using detail::band;
using detail::view;

/// The addresses from `first` to `last`, both included, in elements.
struct interval {
  std::int64_t first;
  std::int64_t last;
};

/// Leaves room for the size in bytes, and for sums of a few addresses, in 64 bits.
inline constexpr std::int64_t most_elements = std::int64_t{1} << 56;

constexpr std::int64_t count(shape size) { return size.rows * size.cols * size.batches; }
constexpr shape turned(shape size) { return {size.cols, size.rows, size.batches}; }
constexpr bool is_banded(view const& v) { return v.stored != band{}; }
constexpr bool is_temporary(view const& v) { return v.temporary >= 0; }

constexpr std::span<const detail::outer_axis> outer_axes(view const& v) {
  std::size_t count = 0;
  while (count < v.outer.size() && v.outer[count].extent > 1) ++count;
  return std::span(v.outer).first(count);
}
constexpr bool has_outer_axes(view const& v) { return v.outer[0].extent > 1; }
/// Whether the matrices of a batch are not all the same one.
constexpr bool varies_in_batch(view const& v) { return v.batch_stride != 0 || has_outer_axes(v); }

/// Elements without gaps, and as yet without memory.
view dense_view(element_type type, shape size, layout order);

/// The matrix of `size` whose every column is `column` or, if `as_rows`, whose every row is.
view repeated(view column, shape size, bool as_rows = false);
/// The matrix of `size` whose every element is the first of `v`.
view everywhere(view v, shape size);

/// Whether the elements follow one another without gaps, in the order of `layout_of(v)`.
bool is_dense(view const& v);

/// The bytes that the elements would take without gaps.
std::int64_t dense_bytes(view const& v);

/// Bounds on the addresses of a view that is not empty. They are tight for a plain one.
interval address_range(view const& v);

/// Throws `shape_error` unless every element lies in a buffer of `capacity` elements.
void check_bounds(view const& v, std::int64_t capacity);

}  // namespace atidlas::core
