#include "ir/overlap.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "core/element_types.hpp"
#include "core/structure.hpp"

namespace atidlas::ir {
namespace {

using core::interval;
using core::view;

bool same_memory(view const& a, view const& b) {
  return a.memory == b.memory && a.temporary == b.temporary;
}

/// Modulo `period`, every address of `v` is one of the result's.
interval residues(view v, std::int64_t period) {
  v.row_stride %= period;
  v.col_stride %= period;
  v.batch_stride %= period;
  for (detail::outer_axis& each : v.outer) each.stride %= period;
  return core::address_range(v);
}

/// Modulo the leading dimension, the addresses of a block are its rows. So this tells apart blocks
/// that lie one above the other, and with other periods, diagonals and alternating elements.
bool apart_modulo(view const& a, view const& b, std::int64_t period) {
  if (period < 2) return false;
  const interval x = residues(a, period);
  const interval y = residues(b, period);
  const std::int64_t start = ((y.first - x.first) % period + period) % period;
  return start > x.last - x.first && start + (y.last - y.first) < period;
}

/// The longer of the strides that are in use.
std::int64_t outer_stride(view const& v) {
  return std::max(v.size.rows > 1 ? std::abs(v.row_stride) : 0,
                  v.size.cols > 1 ? std::abs(v.col_stride) : 0);
}

bool rectangle_overlaps_itself(view const& v) {
  const std::int64_t rows = v.size.rows;
  const std::int64_t cols = v.size.cols;
  const std::int64_t down = std::abs(v.row_stride);
  const std::int64_t across = std::abs(v.col_stride);
  if (rows == 0 || cols == 0) return false;
  if ((rows > 1 && down == 0) || (cols > 1 && across == 0)) return true;
  if (rows == 1 || cols == 1 || across >= rows * down || down >= cols * across) return false;
  // The fewest rows down that are made up for by going back some columns.
  const std::int64_t common = std::gcd(down, across);
  return across / common < rows && down / common < cols;
}

/// A rectangle with a row for each stored diagonal.
view band_storage(view v) {
  v.size.rows = v.stored.below + v.stored.above + 1;
  v.col_stride += v.row_stride;
  return v;
}

}  // namespace

bool may_overlap(view const& a, view const& b) {
  if (!same_memory(a, b) || core::count(a.size) == 0 || core::count(b.size) == 0) return false;
  if (core::info(a.type).bytes != core::info(b.type).bytes) return true;
  const interval x = core::address_range(a);
  const interval y = core::address_range(b);
  if (x.last < y.first || y.last < x.first) return false;
  if (core::is_packed(a) || core::is_packed(b)) return true;

  const std::int64_t p = outer_stride(a);
  const std::int64_t q = outer_stride(b);
  const std::int64_t lattice =
      std::gcd(std::gcd(a.row_stride, a.col_stride), std::gcd(b.row_stride, b.col_stride));
  return std::ranges::none_of(std::initializer_list<std::int64_t>{p, q, std::gcd(p, q), lattice},
                              [&](std::int64_t period) { return apart_modulo(a, b, period); });
}

bool same_addresses(view const& a, view const& b) {
  return same_memory(a, b) && a.type == b.type && a.size == b.size && a.offset == b.offset &&
         a.conjugated == b.conjugated && a.batch_stride == b.batch_stride && a.outer == b.outer &&
         a.col_growth == b.col_growth && a.row_growth == b.row_growth &&
         (a.size.rows == 1 || a.row_stride == b.row_stride) &&
         (a.size.cols == 1 || a.col_stride == b.col_stride);
}

bool same_elements(view const& a, view const& b) {
  return same_addresses(a, b) && a.stored == b.stored && a.outside == b.outside &&
         a.diagonal == b.diagonal;
}

bool overlaps_itself(view const& v) {
  if (core::is_packed(v)) return v.size.rows > 1 && v.row_stride == 0;
  return rectangle_overlaps_itself(v) &&
         (!core::is_banded(v) || (rectangle_overlaps_itself(band_storage(v)) &&
                                  rectangle_overlaps_itself(band_storage(transposed(v)))));
}

}  // namespace atidlas::ir
