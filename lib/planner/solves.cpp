#include <algorithm>
#include <array>

#include "core/arithmetic.hpp"
#include "ir/operations.hpp"
#include "ir/overlap.hpp"
#include "planner/builder.hpp"
#include "planner/cutter.hpp"
#include "planner/layout.hpp"
#include "planner/scales.hpp"

// The cutter's composites for trsv and trsm.

// Each call halves the triangle.
// NOLINTBEGIN(misc-no-recursion)

namespace atidlas::planning {

using ir::op;

core::view cutter::solve(ir::instruction const& step, shape size, core::view const* home) {
  const core::view triangle = terms_[step.inputs[0]].view;
  const int rhs = step.inputs[1];
  const bool is_at_home = home != nullptr && core::is_plain(*home) && home->type == step.type &&
                          home->size == size && !ir::may_overlap(*home, triangle);
  const core::view x = is_at_home ? *home : plan_->temporary(step.type, size, terms_[rhs].order());
  if (core::count(size) == 0) return x;
  if (is_scaled_by_zero(terms_, rhs)) {
    // As in BLAS, neither operand is then read.
    assign(x, uniform(zero_scalar, step.type, size));
    return x;
  }
  if (!terms_[rhs].is(x)) assign(x, rhs);
  substitute(triangle, x);
  return x;
}

bool cutter::update(ir::definition const& operation, core::view const& target,
                    std::span<const core::view> operands) {
  ir::kernel& k = plan_->append();
  builder(k, target.size).update(operation, target, operands);
  specialize(k, kind_);
  if (advice_.takes_whole(k)) return true;
  plan_->drop_last();
  return false;
}

/// `c` has no element in common with the others.
void cutter::subtract_product(core::view const& c, core::view const& a, core::view const& b) {
  const int product = product_of(c.type, array(a), array(b));
  emit(c, apply(op::subtract, c.type, {array(c), product}));
}

/// With the triangle cut into [A 0; B C], solves with A, takes B times that from the rest of `x`,
/// and solves with C. So nearly all the work of a large one is in a few large products.
void cutter::substitute(core::view const& triangle, core::view const& x) {
  if (update(ir::triangular_solve(x.size.cols), x, std::array{triangle})) return;

  struct rows {
    std::int64_t first;
    std::int64_t count;
  };
  const auto of_x = [&](rows r) { return core::sub_block(x, r.first, 0, r.count, x.size.cols); };
  const auto block = [&](rows r, rows c) {
    return core::sub_block(triangle, r.first, c.first, r.count, c.count);
  };
  const std::int64_t middle = core::halfway(x.size.rows);
  const std::int64_t rest = x.size.rows - middle;
  // Across the cut, a band joins only the rows that are near it.
  const std::int64_t bandwidth = std::max(triangle.stored.below, triangle.stored.above);
  std::array halves{rows{0, middle}, rows{middle, rest}};
  std::array joined{rows{middle - std::min(middle, bandwidth), std::min(middle, bandwidth)},
                    rows{middle, std::min(rest, bandwidth)}};
  if (core::is_upper(triangle)) {
    std::ranges::reverse(halves);
    std::ranges::reverse(joined);
  }

  substitute(block(halves[0], halves[0]), of_x(halves[0]));
  if (bandwidth > 0) {
    const auto [solved, unsolved] = joined;
    subtract_product(of_x(unsolved), block(unsolved, solved), of_x(solved));
  }
  substitute(block(halves[1], halves[1]), of_x(halves[1]));
}

}  // namespace atidlas::planning

// NOLINTEND(misc-no-recursion)
