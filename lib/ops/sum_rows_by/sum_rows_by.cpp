#include <fmt/core.h>

#include <algorithm>
#include <atidlas/detail/operations.hpp>
#include <atidlas/error.hpp>
#include <atidlas/templates/row_groups.hpp>

#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "core/text.hpp"
#include "ir/arguments.hpp"
#include "ir/kernel.hpp"
#include "ops/descriptor.hpp"

namespace atidlas::detail {

shape grouped_shape(shape values, std::int64_t labels, std::int64_t groups) {
  if (closed_shape(op::sum, values).rows != labels) {
    throw shape_error(fmt::format("cannot sum the rows of {} by {} labels: each row needs one",
                                  core::describe(values), labels));
  }
  return checked_shape(groups, values.cols);
}

definition const& row_grouping() {
  static auto const& kernels = define({.name = "sum_rows_by", .checks_indices = true});
  return kernels;
}

}  // namespace atidlas::detail

namespace atidlas::ops {
namespace {

using core::divide_up;

struct row_groups_generator : row_groups {
  static constexpr std::string_view name = "row_groups";

  static std::vector<tuning_axis> search_space() {
    return {{"group_size", {1, 32, 64, 256}},
            {"item_cols", {1, 4, 16, 256}},
            {"split_depth", {64, 256, 1024}}};
  }

  static refusal why_invalid(parameters const& /*p*/) { return std::nullopt; }

  static refusal why_invalid(parameters const& p, kernel_form const& /*form*/,
                             device_limits const& device) {
    return check_work_group(p.group_size, 1, device);
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    const std::vector<accessor> inputs = form.inputs();
    const element_type type = form.type();
    return render({p, form}, R"(
      kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
      void row_groups($arguments, global $T* restrict partials) {
        $prologue
        const index_t slices = extra0, depth = extra1, shares = max((n + $item_cols - 1) / $item_cols, (index_t)1);
        const index_t item = (index_t)get_group_id(0) * $group_size + get_local_id(0), slice = item / shares;
        if (slice >= slices) return;
        const index_t first = item % shares * $item_cols, last = first + min(n - first, (index_t)$item_cols);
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
      kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
      void add_slices($arguments, global const $T* restrict partials) {
        $prologue
        const index_t slices = extra0, shares = max((n + $item_cols - 1) / $item_cols, (index_t)1);
        const index_t item = (index_t)get_group_id(0) * $group_size + get_local_id(0), i = item / shares;
        const index_t first = item % shares * $item_cols, last = first + min(n - first, (index_t)$item_cols);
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
                  {{"rows", inputs[0].rows()},
                   {"check", ir::checks_before(kernel_of(form), kernel_of(form).core)},
                   {"label", inputs[1].as(element_type::i64).load({"i", "0"})},
                   {"term", inputs[0].load({"i", "j"})},
                   {"add_term", codegen::add_compensated("sum", "error", "term", type)},
                   {"store", form.store({"i", "j"}, "sum")}});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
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
};

void write_sums(example& e) {
  static constexpr std::int64_t groups = 61;
  const shape size{e.form().size.m, e.form().size.n};
  const view sums = e.result({groups, size.cols});
  const view values = e.input(size, e.form().transposed_a);
  const view labels = e.array(element_type::i32, {size.rows, 1}, {contents::indices, groups});
  e.assign(sums, e.statements().call(
                     {op::call, detail::summed_in(e.type()), {}, &detail::row_grouping()},
                     std::array{e.leaf(values), e.leaf(labels)}, core::extents_of(sums.size)));
  e.expect([=](snapshot const& before, snapshot const& after) -> comparison {
    const host_matrix members(groups, size.rows,
                              [](auto g, auto i) { return i % groups == g ? 1 : 0; });
    return {after(sums), members * before(values)};
  });
}

std::vector<timed_set> timed(tuning_target const& t) {
  return {{.forms = {{{t.room / 256, 64}}, {{t.room / 256, 64}, true}}}};
}

}  // namespace

descriptor describe_sum_rows_by() {
  return {.name = "sum_rows_by",
          .templates = {template_of<row_groups_generator>()},
          .write_example = write_sums,
          .works_in = [](element_type type) { return detail::summed_in(type) == type; },
          .timed = timed,
          .verified = awkward_forms(2, slender_forms()),
          .selftests = {{.form = {.size = {131, 43}}}}};
}

}  // namespace atidlas::ops
