#include <fmt/core.h>

#include <atidlas/detail/node.hpp>
#include <atidlas/error.hpp>
#include <atidlas/templates/gemm.hpp>

#include "codegen/render.hpp"
#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "templates/checks.hpp"

namespace atidlas {

shape detail::product_template::result_shape(std::span<const shape> operands) {
  if (operands.size() != 2) {
    throw shape_error(fmt::format("a product has 2 operands, not {}", operands.size()));
  }
  return product_shape(operands[0], operands[1]);
}

std::vector<tuning_axis> gemm_fallback::search_space() {
  return {{"group_rows", {1, 4, 8, 16, 32}}, {"group_cols", {1, 2, 4, 8}}};
}

std::optional<std::string> gemm_fallback::why_invalid(parameters const& p) {
  return templates::check_positive({{"group_rows", p.group_rows}, {"group_cols", p.group_cols}});
}

std::optional<std::string> gemm_fallback::why_invalid(parameters const& p,
                                                      kernel_form const& /*form*/,
                                                      device_limits const& device) {
  return templates::check_work_group(p.group_rows, p.group_cols, device);
}

std::string gemm_fallback::source(parameters const& p, kernel_form const& form) {
  const std::vector<accessor> inputs = form.inputs();
  return codegen::render(R"(
    kernel __attribute__((reqd_work_group_size($rows, $cols, 1)))
    void gemm_fallback($arguments) {
      $prologue
      const index_t i = get_global_id(0), j = get_global_id(1);
      if (i >= m || j >= n) return;
      $T sum = 0;
      for (index_t term = 0; term < k; ++term) sum += $a * $b;
      $store
    })",
                         {{"rows", p.group_rows},
                          {"cols", p.group_cols},
                          {"arguments", form.arguments()},
                          {"prologue", form.prologue()},
                          {"T", codegen::type_name(form.type())},
                          {"a", inputs[0].load({"i", "term"})},
                          {"b", inputs[1].load({"term", "j"})},
                          {"store", form.store({"i", "j"}, "sum")}});
}

launch_plan gemm_fallback::launches(parameters const& p, kernel_form const& form,
                                    device_limits const& /*device*/) {
  return {.launches = {launch{name,
                              {core::divide_up(form.size().m, p.group_rows),
                               core::divide_up(form.size().n, p.group_cols), 1}}}};
}

}  // namespace atidlas
