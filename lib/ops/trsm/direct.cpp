#include <fmt/core.h>

#include "codegen/evaluation.hpp"
#include "codegen/values.hpp"
#include "core/element_types.hpp"
#include "ops/shared/teams.hpp"
#include "ops/shared/triangular_system.hpp"
#include "ops/trsm/templates.hpp"

// Plain substitution, for batches of small triangles: a team keeps one right-hand side in
// registers, and reads the triangle where it lies. Rows are counted in the order of solving, and
// dealt out to the lanes in turn. After each round the registers shift, so that the next round's
// are the first.

namespace atidlas::ops {
struct direct_solve_parameters {
  int group_size = 1;
  int item_rows = 1;
  int lanes = 1;
};
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::direct_solve_parameters, group_size, item_rows, lanes);

namespace atidlas::ops {
namespace {

template <std::string_view const& Name>
struct direct_solve_generator {
  static constexpr std::string_view name = Name;
  using parameters = direct_solve_parameters;

  static teams teams_of(parameters const& p) { return {p.group_size, p.lanes}; }

  static std::vector<tuning_axis> search_space() {
    return {{"group_size", {64, 128}}, {"item_rows", {1, 4, 16}}, {"lanes", {1, 16, 64}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of({teams_of(p).why_invalid(), check_at_most({"item_rows", p.item_rows}, 128)});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    return first_of(
        {check_work_group(p.group_size, 1, device),
         check_local_memory(teams_of(p).shared_bytes(core::info(form.type()).bytes, 2), device)});
  }

  static bool takes_whole(parameters const& p, kernel_form const& form,
                          device_limits const& /*device*/) {
    return form.size().m <= std::int64_t{p.item_rows} * p.lanes;
  }

  // A step's factors are asked for before its solution is waited for. The loop runs once even on an
  // empty problem: PoCL 3.1 miscompiles barriers that can be skipped.
  static std::string source(parameters const& p, kernel_form const& form) {
    const element_type type = form.type();
    const triangular_system system(form, 1);
    const auto [below, above] = codegen::stored_band(ir::input_slots(kernel_of(form))[0]);
    const std::string body =
        render({p, form}, R"(
      const int direction = $above > 0 ? -1 : 1, origin = $above > 0 ? m - 1 : 0;
      const int band = min(max($below, $above), m);
      $T x[$item_rows];
      #pragma unroll
      for (int r = 0; r < $item_rows; ++r) {
        const int i = origin + (r * $lanes + lane) * direction;
        x[r] = r * $lanes + lane < height ? $load : $zero;
      }
      int step = 0;
      do {
        const int j = origin + step * direction, owner = step % $lanes;
        const int reach = min(band, (int)height - 1 - step);
        $T factors[$item_rows];
        #pragma unroll
        for (int r = 0; r < $item_rows; ++r) {
          const int distance = r * $lanes + lane - owner, i = j + distance * direction;
          factors[r] = distance > 0 && distance <= reach ? $factor : $zero;
        }
        if (lane == owner) {
          const $T diagonal = height > 0 ? $diagonal : $zero, solution = $quotient;
          if (height > 0) $store
          negated[$slot] = $negated;
        }
        $barrier
        const $T term = negated[$slot];
        #pragma unroll
        for (int r = 0; r < $item_rows; ++r) {
          const int distance = r * $lanes + lane - owner;
          if (distance > 0 && distance <= reach) {
            $subtract
          }
        }
        if (owner == $lanes - 1) {
          #pragma unroll
          for (int r = 1; r < $item_rows; ++r) x[r - 1] = x[r];
        }
      } while (++step < m);)",
               {{"below", below},
                {"above", above},
                {"load", system.load({"i", "part"})},
                {"factor", system.triangle(codegen::known::stored).load({"i", "j"}, type)},
                {"diagonal", system.triangle().load({"j", "j"}, type)},
                {"quotient", codegen::apply_operator(ir::op::divide, type, 1, "x[0]", "diagonal")},
                {"store", system.store({"j", "part"}, "solution")},
                {"slot", p.lanes > 1 ? "step % 2" : "0"},
                {"negated", codegen::apply_operator(ir::op::negate, type, 1, "solution")},
                {"barrier", teams_of(p).barrier()},
                {"subtract", codegen::multiply_add("x[r]", "factors[r]", "term", type)}});
    return teams_of(p).kernel(form,
                              {.name = name,
                               .declarations = teams_of(p).shared(form.type_name(), "negated", 2),
                               .body = body});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& /*device*/) {
    return teams_of(p).plan(form, name, form.size().n);
  }
};

constexpr std::string_view of_matrix = "trsm_direct";
constexpr std::string_view of_vector = "trsv_direct";

}  // namespace

any_template trsm_direct_template() { return template_of<direct_solve_generator<of_matrix>>(); }
any_template trsv_direct_template() { return template_of<direct_solve_generator<of_vector>>(); }

}  // namespace atidlas::ops
