#include <algorithm>
#include <array>

#include "core/arithmetic.hpp"
#include "core/structure.hpp"
#include "ops/lu/lu.hpp"
#include "ops/shared/panel.hpp"
#include "ops/trsm/trsm.hpp"

// Some columns on the left are factored, with whole rows swapped, and a solve and a product bring
// the others up to date. Taking half of them makes the products deep. Taking one panel, where the
// profile says so, makes every solve a small one.

namespace atidlas::ops {
namespace {

using core::sub_block;
using core::view;

/// Factors a panel of the `width` columns from the diagonal element `first` on, if a kernel takes
/// one. Returns how many columns that has.
std::int64_t factor_panel(ir::composer& out, std::span<const view> results, std::int64_t first,
                          std::int64_t width) {
  static auto const& kernels = detail::define({.name = "lu", .written_operands = 4});
  view const& a = results[0];
  const std::int64_t m = a.size.rows - first;
  const auto rows_of = [&](view const& v) { return sub_block(v, first, 0, m, v.size.cols); };
  const std::array operands{results[3], rows_of(results[1]), rows_of(results[2]), rows_of(a)};
  for (std::int64_t n = std::min<std::int64_t>(width, widest_panel);; n = core::halfway(n)) {
    if (out.update(kernels, sub_block(a, first, first, m, n), operands, {first, width})) return n;
    if (n == 1) return 0;
  }
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves the matrix.
void factor_lu(ir::composer& out, std::span<const view> results, std::int64_t first,
               std::int64_t end) {
  view const& a = results[0];
  while (true) {
    std::int64_t middle = first + factor_panel(out, results, first, end - first);
    if (middle == end) return;
    if (middle == first) {
      middle += core::halfway(end - first);
      factor_lu(out, results, first, middle);
    }
    const std::int64_t done = middle - first;
    const std::int64_t below = a.size.rows - middle;
    const view u = sub_block(a, first, middle, done, end - middle);
    substitute(out,
               read_as(sub_block(a, first, first, done, done), detail::structure_kind::unit_lower),
               u);
    out.subtract_product(sub_block(a, middle, middle, below, end - middle),
                         sub_block(a, middle, first, below, done), u);
    first = middle;
  }
}

}  // namespace

constexpr ir::composite lu{
    .name = "lu",
    .works = ir::composition::in_place,
    .results =
        [](element_type type, std::span<const core::per_axis> operands,
           ir::attributes const& /*given*/) {
          const shape size = detail::factorable_shape("lu", core::size_of(operands[0]));
          const ir::array_type rows{element_type::i64,
                                    core::with_matrix(operands[0], {size.rows, 1})};
          return ir::result_types{{type, operands[0]}, rows, rows, status_type(operands[0])};
        },
    .decompose =
        [](ir::composer& out, std::span<const view> results, std::span<const view> /*operands*/,
           ir::attributes const& /*given*/) { factor_lu(out, results, 0, results[0].size.cols); }};

constexpr ir::composite lu_solve{
    .name = "lu_solve",
    .works = ir::composition::by_matrices,
    .results =
        [](element_type type, std::span<const core::per_axis> operands,
           ir::attributes const& given) {
          return triangular_solve.results(type, std::array{operands[0], operands[2]}, given);
        },
    .decompose =
        [](ir::composer& out, std::span<const view> results, std::span<const view> operands,
           ir::attributes const& /*given*/) {
          using enum detail::structure_kind;
          out.permute_rows(results[0], operands[2], operands[1]);
          substitute(out, read_as(operands[0], unit_lower), results[0]);
          substitute(out, read_as(operands[0], upper), results[0]);
        }};

}  // namespace atidlas::ops
