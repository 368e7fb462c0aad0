#include <fmt/core.h>

#include "codegen/evaluation.hpp"
#include "ops/cholesky/templates.hpp"
#include "ops/shared/panel.hpp"

namespace atidlas::ops {
namespace {
struct cholesky_cpu_parameters {
  int block = 1;
  int vector_width = 1;
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::cholesky_cpu_parameters, block, vector_width);

namespace atidlas::ops {
namespace {

/// A work-item factors one matrix's diagonal block where it lies. A step finishes one column, from
/// those before it, with vectors down the columns.
struct cholesky_cpu_generator {
  static constexpr std::string_view name = "cholesky_cpu";
  using parameters = cholesky_cpu_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"block", {32, 64, 128}}, {"vector_width", {4, 8, 16}}};
  }
  static refusal why_invalid(parameters const& p) {
    return first_of(
        {check_at_most({"block", p.block}, widest_panel), check_vector_width(p.vector_width)});
  }
  static refusal why_invalid(parameters const& /*p*/, kernel_form const& /*form*/,
                             device_limits const& /*device*/) {
    return std::nullopt;
  }
  static bool takes_whole(parameters const& p, kernel_form const& form,
                          device_limits const& /*device*/) {
    return form.size().m == form.size().n && form.size().n <= p.block;
  }

  /// Even and odd terms have sums of their own, so that each waits for half as many.
  static std::string finish_rows(kernel_form const& form, int width) {
    const element_type type = form.type();
    const unaligned_panel panel(form);
    const auto subtract = [&](std::string_view sum, std::string const& t) {
      return fmt::format("{{\nconst {} term = {}, factor = {};\n{}}}", form.type_name(width),
                         panel.load({"i", t, width}),
                         codegen::splat("factors[" + t + "]", type, width),
                         codegen::multiply_add(sum, "term", "factor", type));
    };
    std::string scale;
    for (const std::string_view part : codegen::parts_of(type))
      scale += fmt::format("even{0} = (even{0} + odd{0}) * inverse;\n", part);
    return render(R"(
      $V even = $load, odd = $zero;
      for (index_t t = 1; t < step; t += 2) {
        $subtract_even
        $subtract_odd
      }
      if (step % 2 == 1) $subtract_last
      $scale
      $store)",
                  {{"V", form.type_name(width)},
                   {"load", panel.load({"i", "step", width})},
                   {"zero", codegen::zero(type, width)},
                   {"subtract_even", subtract("even", "t - 1")},
                   {"subtract_odd", subtract("odd", "t")},
                   {"subtract_last", subtract("even", "step - 1")},
                   {"scale", scale},
                   {"store", panel.store({"i", "step", width}, "even")}});
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    const element_type type = form.type();
    const unaligned_panel panel(form);
    const auto unary = [&](ir::op code, std::string_view of) {
      return codegen::apply_operator(code, type, 1, of);
    };
    return render(
        {p, form}, R"(
      kernel __attribute__((reqd_work_group_size(1, 1, 1)))
      void cholesky_cpu($arguments) {
        $prologue
        if (n == 0) return;
        $begin
        for (index_t step = 0; step < n; ++step) {
          $T factors[$block], diagonal = $load_diagonal;
          for (index_t t = 0; t < step; ++t) {
            const $T term = $load_term, image = $image;
            factors[t] = $negated;
            $subtract
          }
          const $R pivot = $pivot, root = pivot > 0 ? sqrt(pivot) : NAN, inverse = 1 / root;
          $check_pivot
          diagonal = $root;
          $store_diagonal
          $finish_rows
        }
        $store_status
      })",
        {{"begin", begin_panel()},
         {"load_diagonal", panel.load({"step", "step"})},
         {"load_term", panel.load({"step", "t"})},
         {"image", unary(ir::op::conj, "term")},
         {"negated", unary(ir::op::negate, "image")},
         {"subtract", codegen::multiply_add("diagonal", "term", "factors[t]", type)},
         {"pivot", unary(ir::op::real, "diagonal")},
         {"check_pivot", check_pivot("pivot")},
         {"root", codegen::convert("root", core::real_part(type), type, 1)},
         {"store_diagonal", panel.store({"step", "step"}, "diagonal")},
         {"finish_rows", unaligned_panel::for_rows_below(
                             p.vector_width, [&](int width) { return finish_rows(form, width); })},
         {"store_status", store_status(form)}});
  }

  static launch_plan launches(parameters const& /*p*/, kernel_form const& /*form*/,
                              device_limits const& /*device*/) {
    return {.launches = {launch{name}}};
  }
};

}  // namespace

any_template cholesky_cpu_template() { return template_of<cholesky_cpu_generator>(); }

}  // namespace atidlas::ops
