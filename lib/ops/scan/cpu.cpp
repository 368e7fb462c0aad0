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
    const std::optional<reducer> results = reducer_of_scan(form);
    return scan_algebra(form) + (results ? results->definitions(p.vector_width) : "") +
           kernel(p, form, false) + kernel(p, form, true) +
           (results ? results->finishing_kernel(1, 1) : "");
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device) {
    const auto [m, n, k] = form.size();
    const std::int64_t batches = kernel_of(form).batches;
    const std::int64_t together = mostly_runs_across(form) ? p.item_lines : 1;
    const std::int64_t strips = divide_up(n, core::round_up(divide_up(p.split_depth, m), together));
    const std::int64_t wanted = std::max<std::int64_t>(
        std::min(device.compute_units / (strips * batches), m * n / strips / p.split_depth), 1);
    return scan_launches(form, name, strips, core::round_up(divide_up(m, wanted), block));
  }

 private:
  /// Takes in `width` neighbours from (i, j), and if it `stores`, writes their results or merges
  /// them `into` an accumulator.
  static std::string step(kernel_form const& form, int width, bool stores, std::string_view into) {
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
    if (!stores) return text;
    const std::string all = codegen::from_lanes(type, width, result);
    const std::optional<reducer> results = reducer_of_scan(form);
    if (!results) return text + form.store(at, all);
    return text + results->visit_product(at, into, all);
  }

  /// Renders `statement` for the accumulators of vectors and for those of single elements. Each
  /// kind has `$count` of them, in the arrays `$parts`, `$sums` and `$errors`.
  static std::string for_both_widths(parameters const& p, kernel_form const& form,
                                     reducer const& results, std::string_view statement) {
    std::string text;
    for (const std::string kind : {"vector", "single"}) {
      const bool is_vector = kind == "vector";
      const codegen::accumulator t = results.accumulator(0, is_vector ? p.vector_width : 1);
      const bool across = mostly_runs_across(form);
      const int room = is_vector ? p.item_lines / p.vector_width : p.vector_width;
      text += render(
          statement,
          {{"A", t.type()},
           {"empty", t.empty()},
           {"room", across ? room : 1},
           {"count",
            across ? fmt::format("count {} {}", is_vector ? "/" : "%", p.vector_width) : "1"},
           {"parts", kind + "_parts"},
           {"sums", kind + "_sums"},
           {"errors", kind + "_errors"},
           {"absorb", t.absorb(kind + "_sums[l]", kind + "_errors[l]", kind + "_parts[l]")}});
    }
    return text;
  }

  /// Disposes of the accumulators of the `count` lines from `left` on.
  static std::string conclude(parameters const& p, kernel_form const& form,
                              reducer const& results) {
    const codegen::accumulator wide = results.accumulator(0, p.vector_width);
    const std::string finish = results.conclude("j", {});
    if (!mostly_runs_across(form)) {
      return fmt::format("const index_t j = left;\nconst accumulator0 done0 = {};\n{}",
                         wide.narrowed(1).merge(wide.fold("vector_sums[0]"), "single_sums[0]"),
                         finish);
    }
    std::string lanes;
    for (int l = 0; l < p.vector_width; ++l) lanes += wide.lanes("sum", l, 1) + ", ";
    return render(p, R"(
      for (int l = 0; l < count; ++l) {
        const index_t j = left + l;
        const $A sum = vector_sums[max(min(l / $width, count / $width - 1), 0)];
        const accumulator0 lanes[] = {$lanes};
        const accumulator0 done0 = l / $width < count / $width ? lanes[l % $width] : single_sums[l % $width];
        $finish
      })",
                  {{"A", wide.type()}, {"lanes", lanes}, {"finish", finish}});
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
    const std::optional<reducer> results = stores ? reducer_of_scan(form) : std::nullopt;
    const auto if_reduced = [&](std::string_view statement) {
      return results ? for_both_widths(p, form, *results, statement) : "";
    };
    const auto place = [&](std::string_view text) { return runs_across ? render(p, text) : "[0]"; };
    return render(
        with_slices({p, form}, form), R"(
      kernel __attribute__((reqd_work_group_size(1, 1, 1)))
      void $name($arguments) {
        $prologue
        if (m == 0) return;
        const index_t strips = get_num_groups(0) / ($slices), slice = get_group_id(0) / strips;
        const index_t strip_lines = ((n + strips - 1) / strips + $together - 1) / $together * $together;
        const index_t first = get_group_id(0) % strips * strip_lines, last = min(first + strip_lines, n);
        const index_t begin = slice * depth, end = min(begin + depth, m);
        totals += get_group_id(2) * slices * n;
        for (index_t left = first; left < last; left += $together) {
          const int count = $count;
          state_t carry[$together], error[$together], running[$together];
          for (int l = 0; l < count; ++l) {
            carry[l] = identity;
            error[l] = no_error;
            for (index_t s = 0; s < $earlier; ++s) carry_on(carry + l, error + l, totals[s * n + left + l]);
          }
          $declare_results
          for (index_t top = begin, bottom; top < end; top = bottom) {
            bottom = min(top + $block, end);
            for (int l = 0; l < count; ++l) running[l] = identity;
            $clear_parts
            $walk
            $absorb_parts
            for (int l = 0; l < count; ++l) carry_on(carry + l, error + l, running[l]);
          }
          $leave_totals
          $conclude
        }
      })",
        {{"name", stores ? name : "total_slices"},
         {"together", runs_across ? p.item_lines : 1},
         {"count", runs_across ? render(p, "min(last - left, (index_t)$item_lines)") : "1"},
         {"earlier", stores ? "slice" : "0"},
         {"slices", stores ? "slices" : "slices - 1"},
         {"block", block},
         {"declare_results", if_reduced(R"(
            $A $parts[$room], $sums[$room], $errors[$room];
            $sums[0] = $empty;
            for (int l = 0; l < $count; ++l) $sums[l] = $errors[l] = $empty;)")},
         {"clear_parts", if_reduced("for (int l = 0; l < $count; ++l) $parts[l] = $empty;\n")},
         {"absorb_parts", if_reduced("for (int l = 0; l < $count; ++l) $absorb\n")},
         {"conclude", results ? conclude(p, form, *results) : ""},
         {"walk", render(p, runs_across ? across : down,
                         {{"vector_step", step(form, p.vector_width, stores,
                                               "vector_parts" + place("[(j - left) / $width]"))},
                          {"step", step(form, 1, stores,
                                        "single_parts" + place("[(j - left) % $width]"))}})},
         {"leave_totals",
          stores ? ""
                 : "for (int l = 0; l < count; ++l) totals[slice * n + left + l] = carry[l];"}});
  }
};

}  // namespace

any_template cpu_scan_template() { return template_of<scan_cpu_generator>(); }

}  // namespace atidlas::ops
