#include <atidlas/templates/gemm.hpp>

#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "ops/gemm/structure.hpp"
#include "ops/gemm/templates.hpp"
#include "ops/shared/reducer.hpp"

namespace atidlas::ops {
namespace {

std::string one_element(gemm_fallback::parameters const& p, kernel_form const& form,
                        std::string_view product) {
  const bool is_whole = kernel_of(form).visits_all();
  const codegen::band_text band = codegen::visited_band();
  return render(p, R"(
    const index_t j = (index_t)get_group_id(1) * $group_cols + get_local_id(1);
    const index_t i = place + $first_row;
    if (i >= m || j >= n$or_unvisited) return;
    $product
    $store)",
                {{"first_row", is_whole ? "0" : "max(" + band.first_row("j") + ", (index_t)0)"},
                 {"or_unvisited", is_whole ? "" : " || !" + band.holds({"i", "j"})},
                 {"product", product},
                 {"store", form.store({"i", "j"}, "sum")}});
}

/// Under a reduction, one work-item takes a row.
std::string whole_row(reducer const& rows, std::string_view product) {
  const codegen::accumulator t = rows.accumulator(0, 1);
  return render(R"(
    const index_t i = place;
    if (i >= m || get_local_id(1) > 0) return;
    accumulator0 done0 = $empty, error = done0;
    for (index_t j = 0; j < n; ++j) {
      $product
      accumulator0 part = $empty;
      $visit
      $absorb
    }
    $conclude)",
                {{"empty", t.empty()},
                 {"product", product},
                 {"visit", rows.visit_product({"i", "j"}, "part", "sum")},
                 {"absorb", t.absorb("done0", "error", "part")},
                 {"conclude", rows.conclude("i", {})}});
}

struct gemm_fallback_generator : gemm_fallback {
  static constexpr std::string_view name = "gemm_fallback";

  static std::vector<tuning_axis> search_space() {
    return {{"group_rows", {1, 4, 8, 16, 32}}, {"group_cols", {1, 2, 4, 8}}};
  }

  static refusal why_invalid(parameters const& /*p*/) { return std::nullopt; }

  static refusal why_invalid(parameters const& p, kernel_form const& /*form*/,
                             device_limits const& device) {
    return check_work_group(p.group_rows, p.group_cols, device);
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    const std::vector<accessor> inputs = form.inputs();
    const auto [first, end] =
        codegen::nonzero_terms(kernel_of(form), codegen::area_of({"i", "j"}), {"(index_t)0", "k"});
    const std::string product =
        render({p, form}, R"(
      $T sum = $zero;
      for (index_t term = $first; term < $end; ++term) {
        const $T a = $a, b = $b;
        $multiply_add
      })",
               {{"first", first},
                {"end", end},
                {"a", inputs[0].load({"i", "term"})},
                {"b", inputs[1].load({"term", "j"})},
                {"multiply_add", codegen::multiply_add("sum", "a", "b", form.type())}});
    const reducer rows(form, /*may_split=*/false);
    const bool reduces = rows.lines() != ir::lines::none;
    return render({p, form}, R"(
      $definitions
      kernel __attribute__((reqd_work_group_size($group_rows, $group_cols, 1)))
      void gemm_fallback($arguments) {
        $prologue
        const index_t place = (index_t)get_group_id(0) * $group_rows + get_local_id(0);
        $body
      })",
                  {{"definitions", rows.definitions(1)},
                   {"body", reduces ? whole_row(rows, product) : one_element(p, form, product)}});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& /*device*/) {
    ir::kernel const& k = kernel_of(form);
    const bool reduces = k.reduces != ir::lines::none;
    const std::int64_t rows = reduces ? k.size.m : core::breadth(k.visited, k.size.m);
    return {.launches = {launch{name,
                                {core::divide_up(rows, p.group_rows),
                                 reduces ? 1 : core::divide_up(k.size.n, p.group_cols), 1}}}};
  }
};

}  // namespace

any_template gemm_fallback_template() { return template_of<gemm_fallback_generator>(); }

}  // namespace atidlas::ops
