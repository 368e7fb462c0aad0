// The eigenvalues of a Hermitian matrix, and the singular values of any, with their vectors.

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "core/structure.hpp"
#include "ops/condense/condensed_matrix.hpp"
#include "ops/condense/panel.hpp"
#include "ops/qr/qr.hpp"
#include "ops/secular/secular.hpp"
#include "ops/shared/adjoint.hpp"

namespace atidlas::ops {
namespace {

using core::sub_block;
using detail::vectors;

/// `targets` are for the right vectors and then the left, or for none.
void decompose_square(ir::composer& out, condensed kind, element_type type, view const& a,
                      view const& values, std::span<const view> targets) {
  const condensed_matrix reduced(out, kind, type, a);
  const solved_nodes root = divide_and_conquer(out, kind, reduced.diagonals(), !targets.empty());
  reduced.restore_scale(values, root.values);
  for (std::size_t i = 0; i < targets.size(); ++i)
    out.copy(targets[i], transposed(sub_block(root.vectors[i], 0, 0, a.size.rows, a.size.rows)));
  for (std::size_t i = 0; i < targets.size(); ++i)
    reduced.apply_q(static_cast<int>(targets.size() - 1 - i), targets[i]);
}

/// A tall matrix has the values and the right vectors of its R.
void decompose_tall(ir::composer& out, element_type type, view const& a, view const& values,
                    std::span<const view> targets) {
  const auto [m, n, batches] = a.size;
  if (m == n) return decompose_square(out, condensed::bidiagonal, type, a, values, targets);
  const view r = out.temporary(type, {n, n, batches}, layout::column_major);
  if (targets.empty()) {
    factor_qr(out, a, std::nullopt, r);
    return decompose_square(out, condensed::bidiagonal, type, r, values, {});
  }
  view const& u = targets[1];
  const view q = out.temporary(type, u.size, layout::column_major);
  factor_qr(out, a, q, r);
  decompose_square(out, condensed::bidiagonal, type, r, values, std::array{targets[0], r});
  out.multiply(sub_block(u, 0, 0, m, n), sub_block(q, 0, 0, m, n), r);
  if (u.size.cols > n) out.copy(sub_block(u, 0, n, m, m - n), sub_block(q, 0, n, m, m - n));
}

/// Without vectors, the results do not tell the type that is computed in.
element_type computed_type(view const& values, view const& a) {
  return core::is_complex(a.type) ? detail::complex_in(values.type) : values.type;
}

/// The Hermitian matrix that has the lower triangle of `a`.
view mirrored(ir::composer& out, view a) {
  if (!core::is_plain(a)) {
    const view given = std::exchange(a, out.temporary(a.type, a.size, layout::column_major));
    out.copy(a, given);
  }
  return read_as(read_as(a, structure_kind::lower), structure_kind::hermitian);
}

/// The values, ascending, and their vectors. It reads the operand's lower triangle.
constexpr ir::composite eigh{
    .name = "eigh",
    .works = ir::composition::by_matrices,
    .results =
        [](element_type type, std::span<const core::per_axis> operands,
           ir::attributes const& given) {
          const shape size = detail::factorable_shape("eigh", core::size_of(operands[0]));
          ir::result_types all{
              {core::real_part(type), core::with_matrix(operands[0], {size.rows, 1})}};
          if (static_cast<vectors>(given.mode) != vectors::none) all.push_back({type, operands[0]});
          return all;
        },
    .decompose =
        [](ir::composer& out, std::span<const view> results, std::span<const view> operands,
           ir::attributes const& /*given*/) {
          decompose_square(out, condensed::tridiagonal, computed_type(results[0], operands[0]),
                           mirrored(out, operands[0]), results[0], results.subspan(1));
        }};

/// The values, descending, and U and V of A = U Σ Vᴴ.
constexpr ir::composite svd{
    .name = "svd",
    .works = ir::composition::by_matrices,
    .results =
        [](element_type type, std::span<const core::per_axis> operands,
           ir::attributes const& given) {
          const auto wanted = static_cast<vectors>(given.mode);
          const auto [m, n, batches] = core::matrix_of(operands[0]);
          const std::int64_t k = std::min(m, n);
          ir::result_types all{{core::real_part(type), core::with_matrix(operands[0], {k, 1})}};
          if (wanted == vectors::none) return all;
          for (const std::int64_t rows : {m, n}) {
            const std::int64_t cols = wanted == vectors::complete ? rows : k;
            all.push_back({type, core::with_matrix(operands[0], {rows, cols})});
          }
          return all;
        },
    .decompose =
        [](ir::composer& out, std::span<const view> results, std::span<const view> operands,
           ir::attributes const& /*given*/) {
          view const& a = operands[0];
          const bool is_wide = a.size.rows < a.size.cols;
          std::vector<view> targets(results.begin() + 1, results.end());
          if (!is_wide) std::ranges::reverse(targets);
          decompose_tall(out, computed_type(results[0], a), is_wide ? adjoint(a) : a, results[0],
                         targets);
        }};

}  // namespace

descriptor describe_condense() {
  return describe_step({.name = "condense",
                        .composites = {&eigh, &svd},
                        .templates = {condense_template()},
                        .works_in = is_full_float,
                        .selftests = {{{{43, 43}}, {element_type::f32}}}});
}

}  // namespace atidlas::ops
