#include <array>

#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "ir/operations.hpp"
#include "planner/cutter.hpp"

// Both factorizations halve a panel of columns: they factor the left half, update the right with a
// product, and factor that. So nearly all the work is in a few large products, and there is no
// block size to choose but that of the panel which one kernel takes.

// NOLINTBEGIN(misc-no-recursion)

namespace atidlas::planning {
namespace {

using core::sub_block;
using core::view;
using detail::structure_kind;

/// Real views keep one form, so that they share kernels.
view conjugate_of(view const& v) { return core::is_complex(v.type) ? conjugated(v) : v; }

}  // namespace

void cutter::factor_cholesky(view const& panel) {
  const auto [m, n, batches] = panel.size;
  const view top = sub_block(panel, 0, 0, n, n);
  if (update(ir::cholesky(), top, {})) {
    // X Lᴴ = B is conj(L) Xᵀ = Bᵀ.
    if (m == n) return;
    substitute(conjugate_of(read_as(top, structure_kind::lower)),
               transposed(sub_block(panel, n, 0, m - n, n)));
    return;
  }
  const std::int64_t half = core::halfway(n);
  const view right = sub_block(panel, half, half, m - half, n - half);
  view trapezoid = right;
  trapezoid.stored = {m - half, 0};
  factor_cholesky(sub_block(panel, 0, 0, m, half));
  subtract_product(trapezoid, sub_block(panel, half, 0, m - half, half),
                   conjugate_of(transposed(sub_block(panel, half, 0, n - half, half))));
  factor_cholesky(right);
}

void cutter::factor_lu(lu_arrays const& all, std::int64_t first, std::int64_t width) {
  view const& a = all.a;
  const std::int64_t m = a.size.rows - first;
  const std::array beside{
      sub_block(a, first, 0, m, first), sub_block(a, first, first + width, m, m - width),
      sub_block(all.pivots, first, 0, m, 1), sub_block(all.permutation, first, 0, m, 1)};
  if (update(ir::lu(), sub_block(a, first, first, m, width), beside)) return;

  const std::int64_t half = core::halfway(width);
  const std::int64_t middle = first + half;
  const view u = sub_block(a, first, middle, half, width - half);
  factor_lu(all, first, half);
  substitute(read_as(sub_block(a, first, first, half, half), structure_kind::unit_lower), u);
  subtract_product(sub_block(a, middle, middle, m - half, width - half),
                   sub_block(a, middle, first, m - half, half), u);
  factor_lu(all, middle, width - half);
}

}  // namespace atidlas::planning

// NOLINTEND(misc-no-recursion)
