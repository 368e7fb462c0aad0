#include <fmt/core.h>

#include "codegen/evaluation.hpp"
#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "ops/lu/templates.hpp"
#include "ops/shared/panel.hpp"

namespace atidlas::ops {
namespace {
struct lu_cpu_parameters {
  int block = 1;
  int vector_width = 1;
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::lu_cpu_parameters, block, vector_width);

namespace atidlas::ops {
namespace {

/// A work-item of the second launch takes so many columns.
constexpr int swapped_columns = 32;

/// A work-item factors one matrix's panel where it lies, with vectors down the columns.
struct lu_cpu_generator {
  static constexpr std::string_view name = "lu_cpu";
  using parameters = lu_cpu_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"block", {8, 16, 32, 64}}, {"vector_width", {4, 8, 16}}};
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
    return block_width(form) <= p.block;
  }

  /// Sets `chosen`. Each lane of a vector keeps its own largest, and the start of that one's
  /// vector.
  static std::string find_pivot(parameters const& p, kernel_form const& form) {
    const element_type real = core::real_part(form.type());
    const unaligned_panel panel(form);
    std::string merge;
    for (int l = 0; l < p.vector_width; ++l) {
      merge += fmt::format(
          "{{\nconst {} size = {};\nconst index_t place = step + (index_t){} + {};\n"
          "const bool is_better = (size > largest) | ((size == largest) & (place < chosen));\n"
          "largest = is_better ? size : largest, chosen = is_better ? place : chosen;\n}}\n",
          codegen::type_name(real), codegen::lane("sizes", real, l, p.vector_width),
          codegen::lane("starts", real, l, p.vector_width), l);
    }
    return render({p, form}, R"(
      $R largest = -1;
      index_t chosen = step, i = step;
      if (m - step >= 4 * $width) {
        $reals sizes = -1, starts = 0;
        for (; i + $width <= m; i += $width) {
          const $V value = $load_vector;
          const $reals size = isnan($size) ? ($reals)(INFINITY) : $size;
          starts = size > sizes ? ($reals)(i - step) : starts;
          sizes = size > sizes ? size : sizes;
        }
        $merge
      }
      for (; i < m; ++i) {
        const $T value = $load;
        const $R size = isnan($size) ? INFINITY : $size;
        chosen = size > largest ? i : chosen;
        largest = size > largest ? size : largest;
      })",
                  {{"reals", codegen::type_name(real, p.vector_width)},
                   {"load_vector", panel.load({"i", "step", p.vector_width})},
                   {"load", panel.load({"i", "step"})},
                   {"size", codegen::magnitude("value", form.type())},
                   {"merge", merge}});
  }

  static std::string eliminate(kernel_form const& form, int width) {
    const element_type type = form.type();
    const unaligned_panel panel(form);
    return render(
        R"(
      const $V entry = $load_entry, multiplier = $quotient, negated = $negated;
      $store_multiplier
      for (int j = step + 1; j < n; ++j) {
        $V value = $load;
        const $V factor = $factor;
        $subtract
        $store
      })",
        {{"V", form.type_name(width)},
         {"load_entry", panel.load({"i", "step", width})},
         {"quotient", codegen::apply_operator(ir::op::divide, type, width, "entry",
                                              codegen::splat("divisor", type, width))},
         {"negated", codegen::apply_operator(ir::op::negate, type, width, "multiplier")},
         {"store_multiplier", panel.store({"i", "step", width}, "multiplier")},
         {"load", panel.load({"i", "j", width})},
         {"factor", codegen::splat("pivot_row[j]", type, width)},
         {"subtract", codegen::multiply_add("value", "negated", "factor", type)},
         {"store", panel.store({"i", "j", width}, "value")}});
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    const unaligned_panel panel(form);
    const raw_array permutation = operand_of(form, lu_operand::permutation);
    const raw_array rows = operand_of(form, lu_operand::whole_rows);
    return render(
        {p, form}, R"(
      kernel __attribute__((reqd_work_group_size(1, 1, 1)))
      void lu_cpu($arguments) {
        $prologue
        if (n == 0) return;
        $begin
        for (index_t i = 0; i < (before == 0 ? m : 0); ++i) $origin_of_i = i;
        for (index_t step = 0; step < n; ++step) {
          $T pivot_row[$block];
          {
            $find_pivot
            $pivot_of_step = before + chosen;
            const long origin = $origin_of_chosen;
            $origin_of_chosen = $origin_of_step;
            $origin_of_step = origin;
            for (int j = 0; j < n; ++j) {
              const $T upper = $load_step, lower = $load_chosen;
              pivot_row[j] = lower;
              $store_chosen
              $store_step
            }
          }
          const $R pivot_size = $pivot_size;
          $check_pivot
          const $T divisor = pivot_size != 0 ? pivot_row[step] : $one;
          $eliminate
        }
        $store_status
      }
      kernel __attribute__((reqd_work_group_size(1, 1, 1)))
      void swap_rows($arguments) {
        $prologue
        const index_t before = $before, first = get_group_id(0) * $columns;
        index_t partners[$block];
        for (index_t step = 0; step < n; ++step) partners[step] = $pivot_of_step - before;
        for (index_t beside = first; beside < min(first + $columns, $all_columns - n); ++beside) {
          const index_t j = beside < before ? beside : beside + n;
          for (index_t step = 0; step < n; ++step) {
            $prefetch_upper
            $prefetch_lower
            const $raw upper = $upper;
            $upper = $lower;
            $lower = upper;
          }
        }
      })",
        {{"begin", begin_panel()},
         {"origin_of_i", permutation.at("i", "0")},
         {"origin_of_chosen", permutation.at("chosen", "0")},
         {"origin_of_step", permutation.at("step", "0")},
         {"find_pivot", find_pivot(p, form)},
         {"pivot_of_step", operand_of(form, lu_operand::pivots).at("step", "0")},
         {"load_step", panel.load({"step", "j"})},
         {"load_chosen", panel.load({"chosen", "j"})},
         {"store_chosen", panel.store({"chosen", "j"}, "upper")},
         {"store_step", panel.store({"step", "j"}, "lower")},
         {"pivot_size", codegen::magnitude("pivot_row[step]", form.type())},
         {"check_pivot", check_pivot("pivot_size")},
         {"one", codegen::convert("1", element_type::i32, form.type(), 1)},
         {"eliminate", unaligned_panel::for_rows_below(
                           p.vector_width, [&](int width) { return eliminate(form, width); })},
         {"store_status", store_status(form)},
         {"before", number_text(0)},
         {"columns", swapped_columns},
         {"all_columns", form.inputs().back().cols()},
         {"prefetch_upper", form.inputs().back().prefetch({"step", "j + 1"})},
         {"prefetch_lower", form.inputs().back().prefetch({"partners[step]", "j + 1"})},
         {"raw", rows.type_name()},
         {"upper", rows.at("step", "j")},
         {"lower", rows.at("partners[step]", "j")}});
  }

  static launch_plan launches(parameters const& /*p*/, kernel_form const& form,
                              device_limits const& /*device*/) {
    const std::int64_t swappers = core::divide_up(columns_beside(form), swapped_columns);
    return {.launches = {launch{name}, launch{"swap_rows", {swappers, 1, 1}}}};
  }
};

}  // namespace

any_template lu_cpu_template() { return template_of<lu_cpu_generator>(); }

}  // namespace atidlas::ops
