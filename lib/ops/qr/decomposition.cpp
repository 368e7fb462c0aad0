#include <algorithm>
#include <optional>

#include "core/arithmetic.hpp"
#include "core/structure.hpp"
#include "ops/qr/qr.hpp"
#include "ops/qr/reflectors.hpp"

// A tall matrix is cut into chunks of rows, which are factored as a batch. Their Rs, and the rows
// that are left over, are stacked and factored in turn (TSQR).

namespace atidlas::ops {
namespace {

using core::sub_block;
using core::view;

/// Each level leaves at most an eighth of the rows, and a chunk's panels suit one work-group.
std::int64_t chunk_rows(std::int64_t cols) { return core::round_up(8 * cols, 512); }

/// With fewer, a second level costs more than the batch gains.
constexpr std::int64_t least_chunks = 8;

bool can_be_cut(view const& v) { return core::is_plain(v) && v.outer.back().extent == 1; }

/// The first `count` blocks of so many rows, of each matrix, as one batch.
view chunks_of(view v, std::int64_t rows, std::int64_t count) {
  std::int64_t evenly_spaced = v.size.batches;
  for (auto const& [extent, stride] : core::outer_axes(v)) evenly_spaced /= extent;
  if (evenly_spaced > 1) {
    std::ranges::rotate(v.outer, v.outer.end() - 1);
    v.outer[0] = {evenly_spaced, v.batch_stride};
  }
  v.batch_stride = rows * v.row_stride;
  v.size = {rows, v.size.cols, v.size.batches * count};
  return v;
}

view rows_from(view const& v, std::int64_t first) {
  return sub_block(v, first, 0, v.size.rows - first, v.size.cols);
}

ir::result_types factor_types(element_type type, std::span<const core::per_axis> operands,
                              ir::attributes const& given) {
  const auto mode = static_cast<qr_mode>(given.mode);
  const auto [m, n, batches] = core::matrix_of(operands[0]);
  const std::int64_t k = mode == qr_mode::complete ? m : std::min(m, n);
  const ir::array_type r{type, core::with_matrix(operands[0], {k, n})};
  if (mode == qr_mode::r_alone) return {r};
  return {{type, core::with_matrix(operands[0], {m, k})}, r};
}

}  // namespace

// NOLINTNEXTLINE(misc-no-recursion): each call has at most a quarter of the rows.
void factor_qr(ir::composer& out, view const& a, std::optional<view> const& q, view const& r) {
  const auto [m, n, batches] = a.size;
  const std::int64_t rows = chunk_rows(n);
  const std::int64_t count = m / rows;
  if (count < least_chunks || !can_be_cut(a) || (q && (q->size.cols > n || !can_be_cut(*q)))) {
    const reflectors found(out, r.type, a);
    out.copy(r, found.r(r.size.rows));
    if (!q) return;
    out.fill(*q, /*is_identity=*/true);
    found.apply_q(*q, /*is_identity=*/true);
    return;
  }

  const std::int64_t left_over = m - count * rows;
  const shape stacked{count * n + left_over, n, batches};
  const reflectors found(out, r.type, chunks_of(a, rows, count));
  const view stack = out.temporary(r.type, stacked, layout::column_major);
  out.copy(chunks_of(stack, n, count), found.r(n));
  if (left_over > 0) out.copy(rows_from(stack, count * n), rows_from(a, count * rows));
  if (!q) return factor_qr(out, stack, q, r);

  const view stack_q = out.temporary(r.type, stacked, layout::column_major);
  factor_qr(out, stack, stack_q, r);
  const view each = chunks_of(*q, rows, count);
  out.copy(sub_block(each, 0, 0, n, n), chunks_of(stack_q, n, count));
  out.fill(rows_from(each, n), /*is_identity=*/false);
  found.apply_q(each, /*is_identity=*/false);
  if (left_over > 0) out.copy(rows_from(*q, count * rows), rows_from(stack_q, count * n));
}

constexpr ir::composite qr{
    .name = "qr",
    .works = ir::composition::by_matrices,
    .results = factor_types,
    .decompose = [](ir::composer& out, std::span<const view> results,
                    std::span<const view> operands, ir::attributes const& /*given*/) {
      factor_qr(out, operands[0], results.size() > 1 ? std::optional(results[0]) : std::nullopt,
                results.back());
    }};

}  // namespace atidlas::ops
