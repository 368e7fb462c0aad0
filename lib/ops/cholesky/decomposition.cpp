#include <array>

#include "core/arithmetic.hpp"
#include "core/structure.hpp"
#include "ops/cholesky/cholesky.hpp"
#include "ops/shared/adjoint.hpp"
#include "ops/shared/panel.hpp"
#include "ops/trsm/trsm.hpp"

// A panel of columns is halved: the left half is factored, the right is updated with a product, and
// that is factored. So nearly all the work is in a few large products, and there is no block size
// to choose but that of the panel which one kernel takes.

namespace atidlas::ops {
namespace {

using core::sub_block;
using core::view;

/// `panel` is some columns, from the diagonal element `first` down.
// NOLINTNEXTLINE(misc-no-recursion): each call halves the matrix.
void factor_cholesky(ir::composer& out, view const& panel, std::int64_t first, view const& status) {
  static auto const& kernels = detail::define({.name = "cholesky", .written_operands = 1});
  const auto [m, n, batches] = panel.size;
  const view top = sub_block(panel, 0, 0, n, n);
  if (out.update(kernels, panel, std::array{status}, {first})) return;
  if (m > n && out.update(kernels, top, std::array{status}, {first})) {
    // X Lᴴ = B is conj(L) Xᵀ = Bᵀ.
    substitute(out, conjugate_of(read_as(top, detail::structure_kind::lower)),
               transposed(sub_block(panel, n, 0, m - n, n)));
    return;
  }
  const std::int64_t half = core::halfway(n);
  const view right = sub_block(panel, half, half, m - half, n - half);
  view trapezoid = right;
  trapezoid.stored = {m - half, 0};
  factor_cholesky(out, sub_block(panel, 0, 0, m, half), first, status);
  out.subtract_product(trapezoid, sub_block(panel, half, 0, m - half, half),
                       adjoint(sub_block(panel, half, 0, n - half, half)));
  factor_cholesky(out, right, first + half, status);
}

}  // namespace

constexpr ir::composite cholesky{
    .name = "cholesky",
    .works = ir::composition::in_place,
    .results =
        [](element_type type, std::span<const core::per_axis> operands,
           ir::attributes const& /*given*/) {
          detail::factorable_shape("cholesky", core::size_of(operands[0]));
          return ir::result_types{{type, operands[0]}, status_type(operands[0])};
        },
    .decompose =
        [](ir::composer& out, std::span<const view> results, std::span<const view> /*operands*/,
           ir::attributes const& /*given*/) { factor_cholesky(out, results[0], 0, results[1]); }};

}  // namespace atidlas::ops
