#include <algorithm>

#include "core/arithmetic.hpp"
#include "ops/generator.hpp"
#include "ops/put_rows/templates.hpp"

namespace atidlas::ops {
namespace {
struct scatter_cpu_parameters {
  int split_depth = 16384;  ///< The fewest elements that are worth a work-item.
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::scatter_cpu_parameters, split_depth);

namespace atidlas::ops {
namespace {

using core::divide_up;

/// A work-item takes some columns, and puts the rows in their order, as a loop on the host would.
/// Only rows that are known to be distinct are shared out too.
struct scatter_cpu_generator {
  static constexpr std::string_view name = "scatter_cpu";
  using parameters = scatter_cpu_parameters;

  static std::vector<tuning_axis> search_space() { return {{"split_depth", {4096, 16384, 65536}}}; }

  static refusal why_invalid(parameters const& /*p*/) { return std::nullopt; }

  static refusal why_invalid(parameters const& /*p*/, kernel_form const& /*form*/,
                             device_limits const& /*device*/) {
    return std::nullopt;
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    constexpr std::string_view each_column = "for (index_t j = left; j < right; ++j)";
    const bool across = form.target().runs_across();
    return render({p, form}, R"(
      kernel __attribute__((reqd_work_group_size(1, 1, 1)))
      void scatter_cpu($arguments) {
        $prologue
        const index_t left = get_group_id(0) * extra0, right = min(left + extra0, n);
        const index_t top = get_group_id(1) * extra1, bottom = min(top + extra1, $rows);
        $outer_loop for (index_t row = top; row < bottom; ++row) {
          const long index = $index;
          if (!in_range(fault + numbers.record, index, m)) continue;
          const index_t i = index;
          $inner_loop $put
        }
      })",
                  {{"rows", form.inputs()[1].rows()},
                   {"outer_loop", across ? "" : each_column},
                   {"inner_loop", across ? each_column : ""},
                   {"index", index_of_row(form, "row")},
                   {"put", put_element(form)}});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device) {
    // Work-items that shared a line of the cache would take turns to own it.
    const std::int64_t together = form.target().runs_across() ? 64 : 1;
    const std::int64_t n = form.size().n;
    const std::int64_t count = form.inputs()[1].size().rows;
    const std::int64_t cols = core::round_up(
        std::max(divide_up(n, device.compute_units), divide_up(p.split_depth, count)), together);
    const std::int64_t rows =
        put_variant::of(form).is_distinct ? divide_up(p.split_depth, std::min(cols, n)) : count;
    return {.launches = {launch{name, {divide_up(n, cols), divide_up(count, rows), 1}}},
            .extra = {cols, rows}};
  }

  static bool takes_whole(parameters const& /*p*/, kernel_form const& /*form*/,
                          device_limits const& /*device*/) {
    return true;
  }
};

}  // namespace

any_template cpu_scatter_template() { return template_of<scatter_cpu_generator>(); }

}  // namespace atidlas::ops
