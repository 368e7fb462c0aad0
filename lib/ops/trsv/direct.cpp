#include <algorithm>

#include "codegen/evaluation.hpp"
#include "codegen/values.hpp"
#include "core/element_types.hpp"
#include "ops/shared/teams.hpp"
#include "ops/shared/triangular_system.hpp"
#include "ops/trsv/templates.hpp"

namespace atidlas::ops {
namespace {
struct trsv_direct_parameters {
  int group_size = 1;
  int lanes = 1;
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::trsv_direct_parameters, group_size, lanes);

namespace atidlas::ops {
namespace {

/// Plain substitution, for batches of small triangles. Each lane of a team has one row, and they
/// are counted in the order of solving.
struct trsv_direct_generator {
  static constexpr std::string_view name = "trsv_direct";
  using parameters = trsv_direct_parameters;

  static teams teams_of(parameters const& p) { return {p.group_size, p.lanes}; }

  static std::vector<tuning_axis> search_space() {
    return {{"group_size", {64, 128}}, {"lanes", {32, 64, 128}}};
  }
  static refusal why_invalid(parameters const& p) { return teams_of(p).why_invalid(); }
  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    return first_of(
        {check_work_group(p.group_size, 1, device),
         check_local_memory(teams_of(p).shared_bytes(core::info(form.type()).bytes, 2), device)});
  }
  static bool takes_whole(parameters const& p, kernel_form const& form,
                          device_limits const& /*device*/) {
    return form.size().m <= p.lanes;
  }

  // The factors of several steps are fetched together. The loop runs once even on an empty problem:
  // PoCL 3.1 miscompiles barriers that can be skipped.
  static std::string source(parameters const& p, kernel_form const& form) {
    const element_type type = form.type();
    const triangular_system system(form, 1);
    const std::string body =
        render({p, form}, R"(
      $order
      const int i = origin + lane * direction;
      const int earliest = lane < height ? lane - band : m;
      const $T diagonal = lane < height ? $diagonal : $zero;
      $T x = lane < height ? $load : $zero;
      int first = 0;
      do {
        $T factors[$at_once];
        #pragma unroll
        for (int t = 0; t < $at_once; ++t) {
          const int step = first + t, j = origin + step * direction;
          factors[t] = step >= earliest && step < lane && lane < height ? $factor : $zero;
        }
        #pragma unroll
        for (int t = 0; t < $at_once; ++t) {
          const int step = first + t;
          if (lane == step) {
            if (lane < height) x = $quotient;
            negated[t % 2] = $negated;
          }
          $barrier
          if (step >= earliest && step < lane) {
            const $T term = negated[t % 2];
            $subtract
          }
        }
      } while ((first += $at_once) < m);
      if (lane < height) $store)",
               {{"order", system.order_of_solving()},
                {"at_once", std::clamp(p.lanes, 2, 8)},
                {"diagonal", system.triangle().load({"i", "i"}, type)},
                {"load", system.load({"i", "0"})},
                {"factor", system.triangle(codegen::known::stored).load({"i", "j"}, type)},
                {"quotient", codegen::apply_operator(ir::op::divide, type, 1, "x", "diagonal")},
                {"negated", codegen::apply_operator(ir::op::negate, type, 1, "x")},
                {"barrier", teams_of(p).barrier()},
                {"subtract", codegen::multiply_add("x", "factors[t]", "term", type)},
                {"store", system.store({"i", "0"}, "x")}});
    return teams_of(p).kernel(form,
                              {.name = name,
                               .declarations = teams_of(p).shared(form.type_name(), "negated", 2),
                               .body = body});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& /*device*/) {
    return teams_of(p).plan(form, name);
  }
};

}  // namespace

any_template trsv_direct_template() { return template_of<trsv_direct_generator>(); }

}  // namespace atidlas::ops
