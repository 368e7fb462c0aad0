#include "ir/operations.hpp"

#include <algorithm>
#include <array>
#include <atidlas/error.hpp>

#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "core/structure.hpp"

// Both factorizations halve a panel of columns: they factor the left half, update the right with a
// product, and factor that. So nearly all the work is in a few large products, and there is no
// block size to choose but that of the panel which one kernel takes.

// Each call halves a matrix.
// NOLINTBEGIN(misc-no-recursion)

namespace atidlas::ir {
namespace {

using core::sub_block;
using core::view;
using detail::define;
using detail::definition;
using detail::structure_kind;
using extents_list = std::span<const core::per_axis>;
using view_list = std::span<const view>;

/// With the triangle cut into [A 0; B C], solves with A, takes B times that from the rest of `x`,
/// and solves with C. So nearly all the work of a large one is in a few large products.
void substitute(composer& out, view const& triangle, view const& x) {
  static definition const& of_vector = define({.name = "trsv", .takes_factors = true});
  static definition const& of_matrix = define({.name = "trsm", .takes_factors = true});
  if (out.update(x.size.cols == 1 ? of_vector : of_matrix, x, std::array{triangle})) return;

  struct rows {
    std::int64_t first;
    std::int64_t count;
  };
  const auto of_x = [&](rows r) { return sub_block(x, r.first, 0, r.count, x.size.cols); };
  const auto block = [&](rows r, rows c) {
    return sub_block(triangle, r.first, c.first, r.count, c.count);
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

  substitute(out, block(halves[0], halves[0]), of_x(halves[0]));
  if (bandwidth > 0) {
    const auto [solved, unsolved] = joined;
    out.subtract_product(of_x(unsolved), block(unsolved, solved), of_x(solved));
  }
  substitute(out, block(halves[1], halves[1]), of_x(halves[1]));
}

result_types solution_type(element_type type, extents_list operands) {
  const shape size = core::matrix_of(operands[1]);
  detail::check_system(core::matrix_of(operands[0]), size);
  const auto extents = core::broadcast(core::with_matrix(operands[0], size), operands[1]);
  if (!extents) throw shape_error("cannot solve: the batches differ in their counts");
  return {{type, *extents}};
}

/// Real views keep one form, so that they share kernels.
view conjugate_of(view const& v) { return core::is_complex(v.type) ? conjugated(v) : v; }

/// `panel` is some columns, from a diagonal element down.
void factor_cholesky(composer& out, view const& panel) {
  static definition const& kernels = define({.name = "cholesky"});
  const auto [m, n, batches] = panel.size;
  const view top = sub_block(panel, 0, 0, n, n);
  if (out.update(kernels, top, {})) {
    // X Lᴴ = B is conj(L) Xᵀ = Bᵀ.
    if (m == n) return;
    substitute(out, conjugate_of(read_as(top, structure_kind::lower)),
               transposed(sub_block(panel, n, 0, m - n, n)));
    return;
  }
  const std::int64_t half = core::halfway(n);
  const view right = sub_block(panel, half, half, m - half, n - half);
  view trapezoid = right;
  trapezoid.stored = {m - half, 0};
  factor_cholesky(out, sub_block(panel, 0, 0, m, half));
  out.subtract_product(trapezoid, sub_block(panel, half, 0, m - half, half),
                       conjugate_of(transposed(sub_block(panel, half, 0, n - half, half))));
  factor_cholesky(out, right);
}

/// Factors `width` columns from the diagonal element `first` down, swapping whole rows.
void factor_lu(composer& out, view_list results, std::int64_t first, std::int64_t width) {
  // Its operands are the blocks to the left and right of the panel, whose rows it swaps too, and
  // the same rows of the pivots and of the permutation.
  static definition const& kernels = define({.name = "lu", .writes_operands = true});
  view const& a = results[0];
  const std::int64_t m = a.size.rows - first;
  const std::array beside{
      sub_block(a, first, 0, m, first), sub_block(a, first, first + width, m, m - width),
      sub_block(results[1], first, 0, m, 1), sub_block(results[2], first, 0, m, 1)};
  if (out.update(kernels, sub_block(a, first, first, m, width), beside)) return;

  const std::int64_t half = core::halfway(width);
  const std::int64_t middle = first + half;
  const view u = sub_block(a, first, middle, half, width - half);
  factor_lu(out, results, first, half);
  substitute(out, read_as(sub_block(a, first, first, half, half), structure_kind::unit_lower), u);
  out.subtract_product(sub_block(a, middle, middle, m - half, width - half),
                       sub_block(a, middle, first, m - half, half), u);
  factor_lu(out, results, middle, width - half);
}

}  // namespace

definition const& symv() {
  static definition const& operation = define({.name = "symv", .takes_factors = true});
  return operation;
}

definition const& sum_rows_by() {
  static definition const& operation = define({.name = "sum_rows_by", .checks_indices = true});
  return operation;
}

constexpr composite triangular_solve{
    .results = solution_type,
    .decompose = [](composer& out, view_list results,
                    view_list operands) { substitute(out, operands[0], results[0]); },
    .is_linear = true};

constexpr composite cholesky{
    .results =
        [](element_type type, extents_list operands) {
          detail::factorable_shape("cholesky", core::shape_of(operands[0]));
          return result_types{{type, operands[0]}};
        },
    .decompose = [](composer& out, view_list results,
                    view_list /*operands*/) { factor_cholesky(out, results[0]); }};

constexpr composite lu{
    .results =
        [](element_type type, extents_list operands) {
          const shape size = detail::factorable_shape("lu", core::shape_of(operands[0]));
          const array_type rows{element_type::i64, core::with_matrix(operands[0], {size.rows, 1})};
          return result_types{{type, operands[0]}, rows, rows};
        },
    .decompose =
        [](composer& out, view_list results, view_list /*operands*/) {
          out.enumerate(results[2]);
          factor_lu(out, results, 0, results[0].size.cols);
        }};

constexpr composite put_rows{.results =
                                 [](element_type type, extents_list operands) {
                                   return result_types{{type, operands[2]}};
                                 },
                             .decompose =
                                 [](composer& out, view_list results, view_list operands) {
                                   static definition const& kernels = define({.name = "put_rows"});
                                   out.update(kernels, results[0], operands);
                                 },
                             .scatters = true};

}  // namespace atidlas::ir

// NOLINTEND(misc-no-recursion)
