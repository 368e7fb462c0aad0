#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atidlas/detail/operations.hpp>
#include <atidlas/error.hpp>

#include "core/arithmetic.hpp"
#include "core/structure.hpp"
#include "core/text.hpp"
#include "ops/trsm/trsm.hpp"
#include "ops/trsv/templates.hpp"

namespace atidlas::detail {

void check_system(shape matrix, shape rhs) {
  const bool have_one_count =
      matrix.batches == rhs.batches || std::min(matrix.batches, rhs.batches) == open_extent;
  if (!is_open(rhs) && rhs.rows == matrix.rows && have_one_count) return;
  throw shape_error(fmt::format(
      "cannot solve with {} for {}: {}", core::describe(matrix), core::describe(rhs),
      is_open(rhs)              ? "a broadcast has no size until it is combined with a matrix"
      : rhs.rows == matrix.rows ? "the batches differ in their counts"
                                : "the right-hand side needs a row for each of the matrix's"));
}

shape solution_shape(shape triangle, shape rhs) {
  check_system(triangle, rhs);
  return checked_shape(rhs.rows, rhs.cols, batches_of(triangle, rhs));
}

void check_right_solve(shape rhs, shape triangle) {
  if (rhs.cols == triangle.cols) return;
  throw shape_error(
      fmt::format("cannot solve from the right with {} for {}: the right-hand side needs a column "
                  "for each of the matrix's",
                  core::describe(triangle), core::describe(rhs)));
}

}  // namespace atidlas::detail

namespace atidlas::ops {
namespace {

using core::sub_block;
using core::view;

ir::result_types solution_type(element_type type, std::span<const core::per_axis> operands,
                               ir::attributes const& /*given*/) {
  const shape size = core::matrix_of(operands[1]);
  detail::check_system(core::matrix_of(operands[0]), size);
  const auto extents = core::broadcast(core::with_matrix(operands[0], size), operands[1]);
  if (!extents) throw shape_error("cannot solve: the batches differ in their counts");
  return {{type, *extents}};
}

}  // namespace

/// With the triangle cut into [A 0; B C], solves with A, takes B times that from the rest of `x`,
/// and solves with C. So nearly all the work of a large one is in a few large products.
// NOLINTNEXTLINE(misc-no-recursion): each call halves the matrix.
void substitute(ir::composer& out, view const& triangle, view const& x) {
  static auto const& of_matrix = detail::define({.name = "trsm", .takes_factors = true});
  // Ones stand only where the band leaves the diagonal out. So one program serves both kinds.
  view either_kind = triangle;
  if (triangle.diagonal == core::diagonal_kind::stored)
    either_kind.diagonal = core::diagonal_kind::unit;
  if (out.update(x.size.cols == 1 ? trsv_kernels() : of_matrix, x, std::array{either_kind}, {}))
    return;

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

constexpr ir::composite triangular_solve{
    .name = "triangular_solve",
    .works = ir::composition::in_place,
    .results = solution_type,
    .decompose = [](ir::composer& out, std::span<const view> results,
                    std::span<const view> operands,
                    ir::attributes const& /*given*/) { substitute(out, operands[0], results[0]); },
    .is_linear = true};

}  // namespace atidlas::ops
