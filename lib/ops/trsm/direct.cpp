#include <algorithm>

#include "codegen/evaluation.hpp"
#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "ops/shared/teams.hpp"
#include "ops/shared/triangular_system.hpp"
#include "ops/trsm/templates.hpp"

// Plain substitution, for small triangles. A team shares the triangle, and each of its lanes keeps
// one right-hand side in registers. Each step shifts that by one, so that its own row is the first,
// and the triangle's columns are staged to match: from the diagonal on, in the order of solving.

namespace atidlas::ops {
namespace {
struct trsm_direct_parameters {
  int block = 1;
  int group_size = 1;
  int lanes = 1;
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::trsm_direct_parameters, block, group_size, lanes);

namespace atidlas::ops {
namespace {

struct trsm_direct_generator {
  static constexpr std::string_view name = "trsm_direct";
  using parameters = trsm_direct_parameters;

  static teams teams_of(parameters const& p) { return {p.group_size, p.lanes}; }

  static std::vector<tuning_axis> search_space() {
    return {{"block", {32, 64}}, {"group_size", {64, 128}}, {"lanes", {64, 128}}};
  }
  static refusal why_invalid(parameters const& p) {
    return first_of({teams_of(p).why_invalid(), check_at_most({"block", p.block}, 128)});
  }
  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    const std::int64_t bytes =
        teams_of(p).shared_bytes(core::info(form.type()).bytes, p.block * p.block);
    return first_of({check_work_group(p.group_size, 1, device), check_local_memory(bytes, device)});
  }
  static bool takes_whole(parameters const& p, kernel_form const& form,
                          device_limits const& /*device*/) {
    return form.size().m <= p.block;
  }

  /// It would multiply by the zeros outside a band, which an Inf must not meet.
  static bool is_wasteful(kernel_form const& form, device_limits const& /*device*/) {
    return triangular_system(form, 1).farthest() < form.size().m - 1;
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    const element_type type = form.type();
    const triangular_system system(form, 1);
    const bool by_rows = system.triangle().runs_across();
    const std::string body = render(
        {p, form}, R"(
      $order
      const index_t column = part * $lanes + lane;
      const int rows = column < width ? m : 0;
      $T x[$block];
      #pragma unroll
      for (int r = 0; r < $block; ++r) {
        const int i = origin + r * direction;
        x[r] = r < rows ? $load : $zero;
      }
      #pragma unroll 1
      for (int first = lane; first < $block * $block; first += $at_once * $lanes) {
        $T values[$at_once];
        #pragma unroll
        for (int t = 0; t < $at_once; ++t) {
          const int $inner = (uint)(first + t * $lanes) % $block, $outer = (uint)(first + t * $lanes) / $block;
          const int i = origin + row * direction, j = origin + step * direction;
          values[t] = row >= step + is_unit && row < height ? $factor : $zero;
        }
        #pragma unroll
        for (int t = 0; t < $at_once; ++t) {
          const int $inner = (uint)(first + t * $lanes) % $block, $outer = (uint)(first + t * $lanes) / $block;
          if ($outer < $block) staged[step * $block + (uint)(row - step + $block) % $block] = values[t];
        }
      }
      $barrier
      for (int step = 0; step < rows; ++step) {
        $space $T const* const factors = staged + step * $block;
        const int i = origin + step * direction;
        $T solution = x[0];
        if (!is_unit) solution = $quotient;
        $store
        const $T negated = $negated;
        $update
      })",
        {{"order", system.order_of_solving()},
         {"load", system.load({"i", "column"})},
         {"inner", by_rows ? "step" : "row"},
         {"outer", by_rows ? "row" : "step"},
         {"at_once", std::clamp(p.block * p.block / p.lanes, 1, 16)},
         {"factor", system.triangle(codegen::known::stored).load({"i", "j"}, type)},
         {"barrier", teams_of(p).barrier()},
         {"space", teams_of(p).address_space()},
         {"quotient", codegen::apply_operator(ir::op::divide, type, 1, "solution", "factors[0]")},
         {"store", system.store({"i", "column"}, "solution")},
         {"negated", codegen::apply_operator(ir::op::negate, type, 1, "solution")},
         {"update",
          unrolled_while("r", 1, p.block, "m - step",
                         "x[r - 1] = x[r];\n" +
                             codegen::multiply_add("x[r - 1]", "factors[r]", "negated", type))}});
    return teams_of(p).kernel(
        form, {.name = name,
               .declarations = teams_of(p).shared(form.type_name(), "staged", p.block * p.block),
               .body = body});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& /*device*/) {
    return teams_of(p).plan(form, name, core::divide_up(form.size().n, p.lanes));
  }
};

}  // namespace

any_template trsm_direct_template() { return template_of<trsm_direct_generator>(); }

}  // namespace atidlas::ops
