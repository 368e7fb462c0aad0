#include "ops/condense/condensed_matrix.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/structure.hpp"
#include "ops/condense/panel.hpp"
#include "ops/shared/adjoint.hpp"
#include "ops/trsm/trsm.hpp"

namespace atidlas::ops {
namespace {

using core::sub_block;

/// Each matrix of a temporary's columns, as a row.
view as_rows(view v) {
  v.size = {v.size.batches, v.size.cols * v.col_stride};
  v.row_stride = std::exchange(v.batch_stride, 0);
  v.col_stride = 1;
  return v;
}

/// How many reflectors are applied at once: enough for a deep product, and yet little of the work.
std::int64_t block_for(std::int64_t n) {
  return static_cast<std::int64_t>(
      std::clamp<std::uint64_t>(std::bit_ceil(static_cast<std::uint64_t>(n)) / 8, 64, 256));
}

}  // namespace

condensed_matrix::condensed_matrix(ir::composer& out, condensed kind, element_type type,
                                   view const& a)
    : out_(&out), kind_(kind), n_(a.size.rows) {
  const bool has_two_sides = kind == condensed::bidiagonal;
  const side_layout columns(n_);
  const auto temporary = [&](element_type of, std::int64_t rows, std::int64_t cols) {
    return out.temporary(of, {rows, cols, a.size.batches}, layout::column_major);
  };
  sides_ = {
      temporary(type, columns.pitch(), columns.columns()),
      temporary(type, columns.pitch(), has_two_sides ? columns.columns() : columns.factor_columns)};
  heads_ = temporary(type, n_, has_two_sides ? 4 : 2);
  diagonals_ = temporary(core::real_part(type), n_, 2);

  out.fill(sides_[0], /*is_identity=*/false);
  out.copy(trailing(0, 0), a);
  exponents_ = out.normalize_rows(as_rows(trailing(0, 0)));
  if (has_two_sides) out.fill(sides_[1], /*is_identity=*/false);
  for (std::int64_t first = 0; first < n_;) {
    if (has_two_sides) out.copy(trailing(1, first), adjoint(trailing(0, first)));
    const std::int64_t rows = reduce_panel(first);
    first += rows;
    if (first < n_)
      out.subtract_product(trailing(0, first), factor(0, first, 2 * rows),
                           adjoint(factor(1, first, 2 * rows)));
  }
}

view condensed_matrix::trailing(int side, std::int64_t first) const {
  return sub_block(sides_[side], first, side_layout::matrix + first, n_ - first, n_ - first);
}

view condensed_matrix::factor(int side, std::int64_t first, std::int64_t width) const {
  const bool is_alone = side == 1 && kind_ == condensed::tridiagonal;
  return sub_block(sides_[side], first, is_alone ? 0 : side_layout(n_).factor(), n_ - first, width);
}

/// Returns how many rows the kernel took.
std::int64_t condensed_matrix::reduce_panel(std::int64_t first) const {
  auto rows = static_cast<std::uint64_t>(std::min(n_ - first, side_layout::most_rows));
  while (!update_step(*out_, "condense", kind_, heads_, {{sides_[0], sides_[1], diagonals_}},
                      {first, static_cast<std::int64_t>(rows), side_layout(n_).padded}))
    rows = std::bit_ceil(rows) / 2;
  return static_cast<std::int64_t>(rows);
}

void condensed_matrix::restore_scale(view const& target, view const& values) const {
  view each = core::everywhere(exponents_, target.size);
  each.batch_stride = target.size.batches > 1 ? 1 : 0;
  out_->ldexp(target, sub_block(values, 0, 0, n_, 1), each);
}

// A block of reflectors is I - V T Vᴴ. The inverse of T is the upper triangle of VᴴV, with 1 / tau
// on its diagonal.
void condensed_matrix::apply_q(int side, view const& c) const {
  const auto product = [&](view const& a, view const& b) {
    const view result =
        out_->temporary(a.type, {a.size.rows, b.size.cols, c.size.batches}, layout::column_major);
    out_->multiply(result, a, b);
    return result;
  };
  const std::int64_t block = block_for(n_);
  for (std::int64_t first = (n_ - 1) / block * block; first >= 0; first -= block) {
    const std::int64_t width = std::min(block, n_ - first);
    const view v = sub_block(sides_[side], first, first, n_ - first, width);
    const view rows = sub_block(c, first, 0, n_ - first, c.size.cols);
    const view inverse = product(adjoint(v), v);
    view diagonal = diagonal_of(inverse, 0);
    diagonal.size.batches = c.size.batches;
    out_->copy(diagonal, sub_block(heads_, first, side, width, 1));
    const view multiples = product(adjoint(v), rows);
    substitute(*out_, read_as(inverse, structure_kind::upper), multiples);
    out_->subtract_product(rows, v, multiples);
  }
}

}  // namespace atidlas::ops
