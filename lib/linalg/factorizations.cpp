#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atidlas/error.hpp>
#include <atidlas/factorizations.hpp>
#include <optional>
#include <vector>

#include "core/arithmetic.hpp"
#include "core/structure.hpp"
#include "ir/operations.hpp"
#include "runtime/storage.hpp"

// Both factorizations halve a panel of columns: they factor the left half, update the right with a
// product, and factor that. So nearly all the work is in a few large products, and there is no
// block size to choose but that of the panel which one kernel takes.

// NOLINTBEGIN(misc-no-recursion)

namespace atidlas::detail {
namespace {

using core::sub_block;

node leaf(view const& v) {
  return {.code = op::array, .type = v.type, .size = v.size, .array = &v};
}

node operation(op code, view const& like) {
  return {.code = code, .type = like.type, .size = like.size};
}

/// Real views keep one form, so that they share kernels.
view conjugate_of(view const& v) { return is_complex(v.type) ? conjugated(v) : v; }

void subtract_product(runtime::engine& e, view const& c, view const& a, view const& b) {
  e.run(c, std::array{leaf(c), leaf(a), leaf(b), operation(op::product, c),
                      operation(op::subtract, c)});
}

void solve_in_place(runtime::engine& e, view const& triangle, view const& x) {
  e.run(x, std::array{leaf(triangle), leaf(x), operation(op::solve, x)});
}

/// `panel` is the columns from a diagonal element down.
void cholesky_panel(runtime::engine& e, view const& panel) {
  const auto [m, n, batches] = panel.size;
  const view top = sub_block(panel, 0, 0, n, n);
  if (e.try_update(ir::cholesky(), top, {})) {
    // X Lᴴ = B is conj(L) Xᵀ = Bᵀ.
    solve_in_place(e, conjugate_of(read_as(top, reading::lower)),
                   transposed(sub_block(panel, n, 0, m - n, n)));
    return;
  }
  const std::int64_t half = core::halfway(n);
  const view right = sub_block(panel, half, half, m - half, n - half);
  view trapezoid = right;
  trapezoid.stored = {m - half, 0};
  cholesky_panel(e, sub_block(panel, 0, 0, m, half));
  subtract_product(e, trapezoid, sub_block(panel, half, 0, m - half, half),
                   conjugate_of(transposed(sub_block(panel, half, 0, n - half, half))));
  cholesky_panel(e, right);
}

struct lu_arrays {
  view a;
  view pivots;
  view permutation;
};

/// Factors `width` columns from the diagonal element `first` down, swapping whole rows.
void lu_panel(runtime::engine& e, lu_arrays const& all, std::int64_t first, std::int64_t width) {
  view const& a = all.a;
  const std::int64_t m = a.size.rows - first;
  const std::array beside{
      sub_block(a, first, 0, m, first), sub_block(a, first, first + width, m, m - width),
      sub_block(all.pivots, first, 0, m, 1), sub_block(all.permutation, first, 0, m, 1)};
  if (e.try_update(ir::lu(), sub_block(a, first, first, m, width), beside)) return;

  const std::int64_t half = core::halfway(width);
  const std::int64_t middle = first + half;
  const view u = sub_block(a, first, middle, half, width - half);
  lu_panel(e, all, first, half);
  solve_in_place(e, read_as(sub_block(a, first, first, half, half), reading::unit_lower), u);
  subtract_product(e, sub_block(a, middle, middle, m - half, width - half),
                   sub_block(a, middle, first, m - half, half), u);
  lu_panel(e, all, middle, width - half);
}

/// The first place on the diagonal that is zero or NaN. It waits for the device.
std::optional<std::int64_t> failed_pivot(array_handle const& a) {
  const view diagonal = diagonal_of(a.elements(), 0);
  const element_type real = real_part(diagonal.type);
  const array_handle sound(element_type::boolean, diagonal.size, layout::column_major, a.context());
  a.owner()->engine->run(
      sound.elements(), std::array{leaf(diagonal), operation(op::abs, diagonal),
                                   node{.code = op::scalar, .type = real},
                                   node{.code = op::greater, .type = real, .size = diagonal.size}});
  std::vector<std::uint8_t> flags(static_cast<std::size_t>(diagonal.size.rows));
  sound.download(flags.data(), flags.size());
  const auto failed = std::ranges::find(flags, 0);
  if (failed == flags.end()) return std::nullopt;
  return failed - flags.begin();
}

}  // namespace

void factor_cholesky(array_handle const& a) {
  if (factorable_shape("cholesky", a.size()).rows == 0) return;
  cholesky_panel(*a.owner()->engine, a.elements());
  if (const auto pivot = failed_pivot(a)) {
    throw numerical_error(fmt::format(
        "cholesky: the matrix is not positive definite: pivot {}, counted from 0, is not positive; "
        "if rounding is the cause, add a little to the diagonal",
        *pivot));
  }
}

void factor_lu(array_handle const& a, array_handle const& pivots, array_handle const& permutation) {
  const std::int64_t n = factorable_shape("lu", a.size()).rows;
  if (n == 0) return;
  lu_panel(*a.owner()->engine, {a.elements(), pivots.elements(), permutation.elements()}, 0, n);
  if (const auto pivot = failed_pivot(a)) {
    throw numerical_error(fmt::format(
        "lu: the matrix is singular: pivot {}, counted from 0, is zero or NaN", *pivot));
  }
}

}  // namespace atidlas::detail

// NOLINTEND(misc-no-recursion)
