#include <fmt/core.h>

#include <algorithm>

#include "core/arithmetic.hpp"
#include "ops/generator.hpp"
#include "ops/scan/templates.hpp"
#include "ops/shared/operands.hpp"

namespace atidlas::ops {
namespace {
struct scan_cpu_parameters {
  int vector_width = 1;     ///< Of loads, stores and fused work.
  int item_lines = 16;      ///< That one work-item takes together, where lines are interleaved.
  int split_depth = 16384;  ///< The fewest elements that are worth a work-item.
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::scan_cpu_parameters, vector_width, item_lines, split_depth);

namespace atidlas::ops {
namespace {

using core::divide_up;

/// Terms are merged from the start of their block, and only then with the blocks before. So they
/// are rounded once at the size of the whole sum.
constexpr int block = 32;

/// Each work-item walks along its lines, one element after another.
struct scan_cpu_generator {
  static constexpr std::string_view name = "scan_cpu";
  using parameters = scan_cpu_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"vector_width", {4, 8, 16}},
            {"item_lines", {64, 256, 1024}},
            {"split_depth", {16384, 65536}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of({check_vector_width(p.vector_width),
                     check_multiple({"item_lines", p.item_lines}, {"vector_width", p.vector_width}),
                     check_at_most({"item_lines", p.item_lines}, 1024)});
  }

  static refusal why_invalid(parameters const& /*p*/, kernel_form const& /*form*/,
                             device_limits const& /*device*/) {
    return std::nullopt;
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    return scan_algebra(form) + kernel(p, form, false) + kernel(p, form, true);
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device) {
    const auto [m, n, k] = form.size();
    const std::int64_t batches = kernel_of(form).batches;
    const std::int64_t together = mostly_runs_across(form) ? p.item_lines : 1;
    const std::int64_t lines = core::round_up(divide_up(p.split_depth, m), together);
    const std::int64_t strips = divide_up(n, lines);
    const std::int64_t wanted = std::max<std::int64_t>(
        std::min(device.compute_units / (strips * batches), m * std::min(n, lines) / p.split_depth),
        1);
    const std::int64_t depth = core::round_up(divide_up(m, wanted), block);
    const std::int64_t slices = divide_up(m, depth);
    return {.launches = {launch{"total_slices", {strips * (slices - 1), 1, 1}},
                         launch{name, {strips * slices, 1, 1}}},
            .workspace_bytes = (slices - 1) * n * batches * state_bytes(form),
            .extra = {lines, depth}};
  }

 private:
  /// Takes in `width` neighbours from (i, j), and if it `stores`, writes their results.
  static std::string step(kernel_form const& form, int width, bool stores) {
    const element_type type = form.type();
    const position at{"i", "j", width, mostly_runs_across(form)};
    std::string text = fmt::format("{} terms;\n{}\n", form.type_name(width),
                                   compute_operand(form, at, type, "terms"));
    for (int l = 0; l < width; ++l) {
      const std::string line = at.across ? codegen::plus("j - left", l) : "0";
      text += fmt::format("running[{0}] = merge(running[{0}], lift({1}));\n", line,
                          codegen::lane("terms", type, l, width));
      if (!stores) continue;
      text += fmt::format("const {0} result{1} = finish(merge(carry[{2}], running[{2}]));\n",
                          form.type_name(), l, line);
    }
    const auto result = [](int l) { return fmt::format("result{}", l); };
    return stores ? text + form.store(at, codegen::from_lanes(type, width, result)) : text;
  }

  static std::string kernel(parameters const& p, kernel_form const& form, bool stores) {
    constexpr std::string_view down = R"(
      const index_t j = left;
      index_t i = top;
      for (; i + $width <= bottom; i += $width) {
        $vector_step
      }
      for (; i < bottom; ++i) {
        $step
      })";
    constexpr std::string_view across = R"(
      for (index_t i = top; i < bottom; ++i) {
        index_t j = left;
        for (; j + $width <= left + count; j += $width) {
          $vector_step
        }
        for (; j < left + count; ++j) {
          $step
        }
      })";
    const bool runs_across = mostly_runs_across(form);
    return render(
        {p, form}, R"(
      kernel __attribute__((reqd_work_group_size(1, 1, 1)))
      void $name($arguments, global state_t* restrict totals) {
        $prologue
        if (m == 0) return;
        const index_t lines = extra0, depth = extra1, strips = (n + lines - 1) / lines;
        const index_t slice = get_group_id(0) / strips, first = get_group_id(0) % strips * lines;
        const index_t begin = slice * depth, end = min(begin + depth, m), last = min(first + lines, n);
        totals += get_group_id(2) * ((m - 1) / depth) * n;
        for (index_t left = first; left < last; left += $together) {
          const int count = $count;
          state_t carry[$together], error[$together], running[$together];
          for (int l = 0; l < count; ++l) {
            carry[l] = identity;
            error[l] = no_error;
            for (index_t s = 0; s < $earlier; ++s) carry_on(carry + l, error + l, totals[s * n + left + l]);
          }
          for (index_t top = begin, bottom; top < end; top = bottom) {
            bottom = min(top + $block, end);
            for (int l = 0; l < count; ++l) running[l] = identity;
            $walk
            for (int l = 0; l < count; ++l) carry_on(carry + l, error + l, running[l]);
          }
          $leave_totals
        }
      })",
        {{"name", stores ? name : "total_slices"},
         {"together", runs_across ? p.item_lines : 1},
         {"count", runs_across ? render(p, "min(last - left, (index_t)$item_lines)") : "1"},
         {"earlier", stores ? "slice" : "0"},
         {"block", block},
         {"walk", render(p, runs_across ? across : down,
                         {{"vector_step", step(form, p.vector_width, stores)},
                          {"step", step(form, 1, stores)}})},
         {"leave_totals",
          stores ? ""
                 : "for (int l = 0; l < count; ++l) totals[slice * n + left + l] = carry[l];"}});
  }
};

}  // namespace

any_template cpu_scan_template() { return template_of<scan_cpu_generator>(); }

}  // namespace atidlas::ops
