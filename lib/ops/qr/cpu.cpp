#include <fmt/core.h>

#include "codegen/evaluation.hpp"
#include "ops/qr/templates.hpp"
#include "ops/shared/panel.hpp"

namespace atidlas::ops {
namespace {
struct qr_cpu_parameters {
  int block = 1;
  int vector_width = 1;
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::qr_cpu_parameters, block, vector_width);

namespace atidlas::ops {
namespace {

/// A work-item factors one matrix's panel where it lies, with vectors down the columns. As on GPUs,
/// a finished column is turned into v only at the end.
struct qr_cpu_generator {
  static constexpr std::string_view name = "qr_cpu";
  using parameters = qr_cpu_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"block", {8, 16, 32}}, {"vector_width", {4, 8, 16}}};
  }
  static refusal why_invalid(parameters const& p) {
    return first_of({check_at_most({"block", p.block}, 64), check_vector_width(p.vector_width)});
  }
  static refusal why_invalid(parameters const& /*p*/, kernel_form const& /*form*/,
                             device_limits const& /*device*/) {
    return std::nullopt;
  }
  static bool takes_whole(parameters const& p, kernel_form const& form,
                          device_limits const& /*device*/) {
    return form.size().n <= p.block;
  }

  /// Runs `body` on the `value`s of column `col` below the row `last`: in vectors, from the bottom,
  /// and then one at a time. A name that ends in `$w` has a variable for each.
  static std::string for_rows_below(parameters const& p, kernel_form const& form,
                                    std::string_view last, std::string_view body) {
    const element_type type = form.type();
    const unaligned_panel panel(form);
    std::string text = "{\nindex_t i = m;\n";
    for (const bool is_rest : {false, true}) {
      const int width = is_rest ? 1 : p.vector_width;
      const std::string w = is_rest ? "_of_rest" : "_of_vectors";
      const auto of = [&](ir::op code, std::string_view a, std::string_view b = {}) {
        return codegen::apply_operator(code, type, width, a, b);
      };
      std::string scale;
      for (const std::string_view part : codegen::parts_of(type))
        scale += fmt::format("value{} *= scales[col];\n", part);
      text += render(
          fmt::format("while (i - $width > {}) {{\ni -= $width;\n$V value = $load;\n{}\n}}\n", last,
                      body),
          {{"width", width},
           {"w", w},
           {"V", form.type_name(width)},
           {"load", panel.load({"i", "col", width})},
           {"load_x", panel.load({"i", "step", width})},
           {"store", panel.store({"i", "col", width}, "value")},
           {"store_v", store_in(form, qr_operand::v, {"i", "col", width}, "value")},
           {"size", codegen::magnitude("value", type)},
           {"scale", scale},
           {"image", of(ir::op::conj, "entry")},
           {"add_product", codegen::multiply_add("sum" + w, "x", "value", type)},
           {"multiples", codegen::splat("multiple", type, width)},
           {"subtract", codegen::multiply_add("value", "x", "factor", type)},
           {"product", of(ir::op::multiply, "value", "factor")}});
    }
    return text + "}\n";
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    const element_type type = form.type();
    const element_type real = core::real_part(type);
    const unaligned_panel panel(form);
    std::string merge_largest;
    for (int l = 0; l < p.vector_width; ++l) {
      merge_largest += fmt::format("largest_of_rest = fmax(largest_of_rest, {});\n",
                                   codegen::lane("largest_of_vectors", real, l, p.vector_width));
    }
    const auto rows = [&](std::string_view last, std::string_view body) {
      return for_rows_below(p, form, last, body);
    };
    return render(
        {p, form}, R"(
      $definitions
      kernel __attribute__((reqd_work_group_size(1, 1, 1)))
      void qr_cpu($arguments) {
        $prologue
        $R scales[$block];
        $T factors[$block], sums[$block], square[$block * $block];
        for (int col = 0; col < n; ++col) {
          $reals largest_of_vectors = 0;
          $R largest_of_rest = 0;
          $find_largest
          if (m >= $width) {
            $merge_largest
          }
          scales[col] = scale_for(largest_of_rest);
          $scale
        }
        for (int step = 0; step < n; ++step) {
          for (int col = 0; col < n; ++col) {
            $V sum_of_vectors = $zero_vector;
            $T sum_of_rest = $zero;
            $multiply
            sums[col] = m - $width > step ? plus($lane_sum, sum_of_rest) : sum_of_rest;
          }
          const reflector_t h = reflector_for($load_alpha, $squares);
          factors[step] = h.factor;
          for (int col = 0; col < n; ++col) {
            const $T head = $load_head, product = plus(head, times(image(h.factor), sums[col]));
            if (col < step) {
              square[col * $block + step] = image(times(factors[col], product));
              continue;
            }
            const $T change = negated(times(image(h.tau), product)), multiple = times(h.factor, change);
            const $T finished = scaled(col == step ? h.beta : plus(head, change), 1 / scales[col]);
            $store_head
            if (col > step) $reflect
          }
          square[step * $block + step] = h.tau;
        }
        for (int col = 0; col < n; ++col) {
          for (int i = 0; i <= col; ++i) {
            const $T value = i == col ? $one : $zero;
            $store_top
          }
          const $T multiple = factors[col];
          $store_vector
        }
        for (int i = 0; i < n; ++i) {
          $finish_t
        }
      })",
        {{"definitions", reflector_definitions(type)},
         {"reals", codegen::type_name(real, p.vector_width)},
         {"find_largest", rows("-1", "largest$w = $size > largest$w ? $size : largest$w;")},
         {"merge_largest", merge_largest},
         {"scale", rows("-1", "$scale\n$store")},
         {"multiply", rows("step", "const $V entry = $load_x, x = $image;\n$add_product")},
         {"lane_sum", codegen::lane_sum("sum_of_vectors", type, p.vector_width)},
         {"load_alpha", panel.load({"step", "step"})},
         {"squares", codegen::apply_operator(ir::op::real, type, 1, "sums[step]")},
         {"load_head", panel.load({"step", "col"})},
         {"store_head", panel.store({"step", "col"}, "finished")},
         {"reflect", rows("step", "const $V x = $load_x, factor = $multiples;\n$subtract\n$store")},
         {"one", codegen::convert("1", element_type::i32, type, 1)},
         {"store_top", store_in(form, qr_operand::v, {"i", "col"}, "value")},
         {"store_vector",
          rows("col", "const $V factor = $multiples;\nvalue = $product;\n$store_v")},
         {"finish_t", finish_row_of_t(form, p.block)}});
  }

  static launch_plan launches(parameters const& /*p*/, kernel_form const& /*form*/,
                              device_limits const& /*device*/) {
    return {.launches = {launch{name}}};
  }
};

}  // namespace

any_template qr_cpu_template() { return template_of<qr_cpu_generator>(); }

}  // namespace atidlas::ops
