#include <array>

#include "core/arithmetic.hpp"
#include "core/structure.hpp"
#include "ops/lu/lu.hpp"
#include "ops/shared/panel.hpp"
#include "ops/trsm/trsm.hpp"

// A panel of columns is halved, as in Cholesky's factorization, until one kernel takes it.

namespace atidlas::ops {
namespace {

using core::sub_block;
using core::view;

/// Factors `width` columns from the diagonal element `first` down, swapping whole rows.
// NOLINTNEXTLINE(misc-no-recursion): each call halves the matrix.
void factor_lu(ir::composer& out, std::span<const view> results, std::int64_t first,
               std::int64_t width) {
  static auto const& kernels = detail::define({.name = "lu", .written_operands = 4});
  view const& a = results[0];
  const std::int64_t m = a.size.rows - first;
  const auto rows_of = [&](view const& v) { return sub_block(v, first, 0, m, v.size.cols); };
  const std::array operands{results[3], rows_of(results[1]), rows_of(results[2]), rows_of(a)};
  if (out.update(kernels, sub_block(a, first, first, m, width), operands, {first})) return;

  const std::int64_t half = core::halfway(width);
  const std::int64_t middle = first + half;
  const view u = sub_block(a, first, middle, half, width - half);
  factor_lu(out, results, first, half);
  substitute(
      out, read_as(sub_block(a, first, first, half, half), detail::structure_kind::unit_lower), u);
  out.subtract_product(sub_block(a, middle, middle, m - half, width - half),
                       sub_block(a, middle, first, m - half, half), u);
  factor_lu(out, results, middle, width - half);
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
