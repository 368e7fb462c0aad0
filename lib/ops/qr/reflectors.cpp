#include "ops/qr/reflectors.hpp"

#include <algorithm>
#include <array>

#include "core/arithmetic.hpp"
#include "core/structure.hpp"
#include "ops/shared/adjoint.hpp"

// The reflectors of a block of columns are applied together, as I - V T Vᴴ, which is three
// products. A block is halved until one kernel takes a panel, and the halves' forms are then
// joined.

namespace atidlas::ops {
namespace {

using core::sub_block;
using core::view;

/// Deep enough for a product to run at full speed. T's own work grows as the square of this.
constexpr std::int64_t block = 256;

}  // namespace

reflectors::reflectors(ir::composer& out, element_type type, view const& a) : out_(&out) {
  const auto [m, n, batches] = a.size;
  const std::int64_t k = std::min(m, n);
  a_ = out.temporary(type, a.size, layout::column_major);
  v_ = out.temporary(type, {m, k, batches}, layout::column_major);
  t_ = out.temporary(type, {std::min(k, block), k, batches}, layout::column_major);
  out.copy(a_, a);
  for (std::int64_t first = 0; first < k; first += block) {
    const std::int64_t width = std::min(block, k - first);
    factor(first, width, /*is_block=*/true);
    if (first + width < n) reflect(first, width, n);
  }
}

view reflectors::r(std::int64_t rows) const {
  view triangle = sub_block(a_, 0, 0, rows, a_.size.cols);
  triangle.stored = {0, a_.size.cols};
  return triangle;
}

view reflectors::v(std::int64_t first, std::int64_t width) const {
  return sub_block(v_, first, first, v_.size.rows - first, width);
}

view reflectors::t(std::int64_t first, std::int64_t width) const {
  return sub_block(t_, first % block, first, width, width);
}

view reflectors::product(view const& a, view const& b) const {
  const view c =
      out_->temporary(a_.type, {a.size.rows, b.size.cols, a_.size.batches}, layout::column_major);
  out_->multiply(c, a, b);
  return c;
}

/// Applies the adjoint of those reflectors to the columns after them, up to `end`.
void reflectors::reflect(std::int64_t first, std::int64_t width, std::int64_t end) {
  const view c = sub_block(a_, first, first + width, a_.size.rows - first, end - first - width);
  out_->subtract_product(c, v(first, width),
                         product(adjoint(t(first, width)), product(adjoint(v(first, width)), c)));
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves the block.
void reflectors::factor(std::int64_t first, std::int64_t width, bool is_block) {
  static auto const& kernels = detail::define({.name = "qr", .written_operands = 2});
  const std::int64_t m = a_.size.rows - first;
  if (out_->update(kernels, sub_block(a_, first, first, m, width),
                   std::array{v(first, width), t(first, width)}, {}))
    return;
  if (is_block) {
    out_->fill(sub_block(v_, first, first, width, width), /*is_identity=*/false);
    out_->fill(t(first, width), /*is_identity=*/false);
  }
  const std::int64_t half = core::halfway(width);
  const std::int64_t middle = first + half;
  const std::int64_t rest = width - half;
  factor(first, half, /*is_block=*/false);
  reflect(first, half, first + width);
  factor(middle, rest, /*is_block=*/false);
  // T's upper right is -T₁ V₁ᴴ V₂ T₂.
  const view overlap =
      product(adjoint(sub_block(v_, middle, first, m - half, half)), v(middle, rest));
  out_->subtract_product(sub_block(t(first, width), 0, half, half, rest), t(first, half),
                         product(overlap, t(middle, rest)));
}

// The last block comes first. So an identity is still one to the left of each block, and until then
// the rows below the top square are zeros.
void reflectors::apply_q(view const& c, bool is_identity) const {
  const std::int64_t k = v_.size.cols;
  std::int64_t filled = c.size.cols;
  for (std::int64_t first = (k - 1) / block * block; first >= 0; first -= block) {
    const std::int64_t width = std::min(block, k - first);
    const std::int64_t left = is_identity ? first : 0;
    const auto rows_to = [&](std::int64_t end) {
      return sub_block(c, first, left, end - first, c.size.cols - left);
    };
    const view top = sub_block(v_, first, first, filled - first, width);
    out_->subtract_product(rows_to(c.size.rows), v(first, width),
                           product(t(first, width), product(adjoint(top), rows_to(filled))));
    filled = c.size.rows;
  }
}

}  // namespace atidlas::ops
