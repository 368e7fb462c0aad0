#include <algorithm>
#include <atidlas/templates/row_groups.hpp>

#include "codegen/render.hpp"
#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "ir/arguments.hpp"
#include "ir/kernel.hpp"
#include "ops/checks.hpp"

namespace atidlas {

using core::divide_up;

std::vector<tuning_axis> row_groups::search_space() {
  return {{"group_size", {1, 32, 64, 256}},
          {"item_cols", {1, 4, 16, 256}},
          {"split_depth", {64, 256, 1024}}};
}

std::optional<std::string> row_groups::why_invalid(parameters const& p) {
  return templates::check_positive(
      {{"group_size", p.group_size}, {"item_cols", p.item_cols}, {"split_depth", p.split_depth}});
}

std::optional<std::string> row_groups::why_invalid(parameters const& p, kernel_form const& /*form*/,
                                                   device_limits const& device) {
  return templates::check_work_group(p.group_size, 1, device);
}

std::string row_groups::source(parameters const& p, kernel_form const& form) {
  const std::vector<accessor> inputs = form.inputs();
  const element_type type = form.type();
  return codegen::render(R"(
    kernel __attribute__((reqd_work_group_size($items, 1, 1)))
    void row_groups($arguments, global $T* restrict partials) {
      $prologue
      const index_t slices = extra0, depth = extra1, shares = max((n + $cols - 1) / $cols, (index_t)1);
      const index_t item = (index_t)get_group_id(0) * $items + get_local_id(0), slice = item / shares;
      if (slice >= slices) return;
      const index_t first = item % shares * $cols, last = first + min(n - first, (index_t)$cols);
      global $T* const sums = partials + slice * m * n;
      global $T* const errors = sums + slices * m * n;
      for (index_t label = 0; label < m; ++label) {
        for (index_t j = first; j < last; ++j) sums[label * n + j] = errors[label * n + j] = $zero;
      }
      for (index_t i = slice * depth; i < min(slice * depth + depth, $rows); ++i) {
        const long label = $label;
        if (!in_range(fault + numbers.record + $check, label, m)) continue;
        for (index_t j = first; j < last; ++j) {
          $T term = $term, sum = sums[label * n + j], error = errors[label * n + j];
          $add_term
          sums[label * n + j] = sum;
          errors[label * n + j] = error;
        }
      }
    }
    kernel __attribute__((reqd_work_group_size($items, 1, 1)))
    void add_slices($arguments, global const $T* restrict partials) {
      $prologue
      const index_t slices = extra0, shares = max((n + $cols - 1) / $cols, (index_t)1);
      const index_t item = (index_t)get_group_id(0) * $items + get_local_id(0), i = item / shares;
      const index_t first = item % shares * $cols, last = first + min(n - first, (index_t)$cols);
      for (index_t j = first; j < last && i < m; ++j) {
        $T sum = $zero, error = sum;
        #pragma unroll 8
        for (index_t slice = 0; slice < slices; ++slice) {
          $T term = partials[(slice * m + i) * n + j];
          $add_term
        }
        $store
      }
    })",
                         {{"items", p.group_size},
                          {"cols", p.item_cols},
                          {"arguments", form.arguments()},
                          {"prologue", form.prologue()},
                          {"T", form.type_name()},
                          {"zero", codegen::zero(type)},
                          {"rows", inputs[0].rows()},
                          {"check", ir::checks_before(kernel_of(form), kernel_of(form).core)},
                          {"label", inputs[1].as(element_type::i64).load({"i", "0"})},
                          {"term", inputs[0].load({"i", "j"})},
                          {"add_term", codegen::add_compensated("sum", "error", "term", type)},
                          {"store", form.store({"i", "j"}, "sum")}});
}

launch_plan row_groups::launches(parameters const& p, kernel_form const& form,
                                 device_limits const& /*device*/) {
  constexpr std::int64_t most_slices = 4096;
  constexpr std::int64_t most_partial_sums = std::int64_t{1} << 22;
  const auto [m, n, k] = form.size();
  ir::kernel const& kernel = kernel_of(form);
  const std::int64_t rows = kernel.operands[kernel.code[kernel.core].inputs[0]].view.size.rows;
  // A slice has no fewer rows than labels, or clearing its sums would be most of the work.
  const std::int64_t slices = std::max<std::int64_t>(
      std::min({rows / p.split_depth, rows / m, most_slices, most_partial_sums / (m * n)}), 1);
  const auto groups = [&](std::int64_t count) {
    return divide_up(count * divide_up(n, p.item_cols), p.group_size);
  };
  return {
      .launches = {launch{name, {groups(slices), 1, 1}}, launch{"add_slices", {groups(m), 1, 1}}},
      .workspace_bytes = 2 * slices * m * n * core::info(form.type()).bytes,
      .extra = {slices, divide_up(rows, slices)}};
}

}  // namespace atidlas
