#include "planner/nesting.hpp"

#include <algorithm>
#include <utility>

#include "ir/overlap.hpp"
#include "planner/layout.hpp"

namespace atidlas::planning {
namespace {

using ir::lines;

bool only_reduces_lines(ir::kernel const& k) {
  const auto is_simple = [](ir::operand const& o) {
    return o.is_elementwise() && core::is_plain(o.view) && !core::has_outer_axes(o.view);
  };
  return (k.reduces == lines::rows || k.reduces == lines::cols) && k.passes == 1 && k.core < 0 &&
         k.visits_all() && std::ranges::all_of(k.outputs, &ir::output::reduced) &&
         std::ranges::all_of(k.operands, is_simple);
}

void exchange_rows_and_matrices(ir::kernel& k) {
  std::swap(k.size.m, k.batches);
  for (ir::operand& o : k.operands) {
    o.view.size = k.space();
    std::swap(o.view.row_stride, o.view.batch_stride);
  }
}

/// Each column becomes a matrix of so many columns, which are all the same.
void spread(ir::kernel& k, std::int64_t columns) {
  k.batches = std::exchange(k.size.n, columns);
  k.reduces = lines::rows;
  for (ir::operand& o : k.operands) {
    o.view.size = k.space();
    o.view.batch_stride = std::exchange(o.view.col_stride, 0);
  }
}

bool reads_results(ir::kernel const& outer, ir::kernel const& inner) {
  return std::ranges::any_of(outer.operands, [&](ir::operand const& o) {
    return ir::same_elements(o.view, inner.operands[inner.outputs[0].slot].view);
  });
}

}  // namespace

bool may_nest(ir::kernel const& inner, ir::kernel const& outer) {
  if (outer.batches > 1 || !only_reduces_lines(inner) || !only_reduces_lines(outer)) return false;
  const auto [m, n, k] = inner.size;
  const auto [rows, terms] = inner.reduces == lines::rows ? std::pair(m, n) : std::pair(n, m);
  const std::int64_t results = rows * inner.batches;
  return results == core::count(outer.space()) && results > (rows + inner.batches) * terms;
}

bool nest(ir::kernel& inner, ir::kernel& outer) {
  find_pairs(inner);
  if (inner.paired_run != inner.batches) return false;
  if (outer.reduces == lines::rows) transpose(outer);
  spread(outer, inner.size.n);
  if (!reads_results(outer, inner)) exchange_rows_and_matrices(inner);
  return reads_results(outer, inner);
}

}  // namespace atidlas::planning
