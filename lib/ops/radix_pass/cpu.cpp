#include <algorithm>

#include "core/arithmetic.hpp"
#include "ops/generator.hpp"
#include "ops/radix_pass/templates.hpp"

namespace atidlas::ops {
namespace {
struct radix_pass_cpu_parameters {
  int split_depth = 16384;  ///< The fewest elements that are worth a work-item.
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::radix_pass_cpu_parameters, split_depth);

namespace atidlas::ops {
namespace {

/// A work-item moves the elements of its slice one by one. If that is a whole line, it counts their
/// digits too.
struct radix_pass_cpu_generator {
  static constexpr std::string_view name = "radix_pass_cpu";
  using parameters = radix_pass_cpu_parameters;

  static std::vector<tuning_axis> search_space() { return {{"split_depth", {4096, 16384, 65536}}}; }

  static refusal why_invalid(parameters const& /*p*/) { return std::nullopt; }

  static refusal why_invalid(parameters const& /*p*/, kernel_form const& /*form*/,
                             device_limits const& /*device*/) {
    return std::nullopt;
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    const pass_operands arrays(form);
    vocabulary words = arrays.with_names({p, form});
    words.add({{"share", render(words, R"(
        $prologue
        if (m == 0) return;
        const index_t depth = extra0, slices = (m + depth - 1) / depth, slice = get_group_id(0) % slices;
        const index_t j = get_group_id(0) / slices, begin = slice * depth, end = min(begin + depth, m);
        counts += (get_group_id(2) * n + j) * slices * $values;
        uint next[$values];
        for (int d = 0; d < $values; ++d) next[d] = 0;)")},
               {"count", in_batches(words, R"(
        #pragma unroll 8
        for (int s = 0; s < $batch; ++s) ++next[digits[s]];)")}});
    words.add({{"move_payload",
                arrays.has_payload() ? render(words, "$moved_payload = $payload;") : ""}});
    return render(words, R"(
      $digits
      kernel __attribute__((reqd_work_group_size(1, 1, 1)))
      void count_digits($arguments, global uint* restrict counts) {
        $share
        $count
        for (int d = 0; d < $values; ++d) counts[slice * $values + d] = next[d];
      }

      kernel __attribute__((reqd_work_group_size(1, 1, 1)))
      void radix_pass_cpu($arguments, global const uint* restrict counts) {
        $share
        uint so_far = 0;
        if (slices == 1) {
          $count
          for (int d = 0; d < $values; ++d) {
            const uint count = next[d];
            next[d] = so_far;
            so_far += count;
          }
        } else {
          for (int d = 0; d < $values; ++d) {
            for (index_t s = 0; s < slices; so_far += counts[s++ * $values + d]) {
              if (s == slice) next[d] = so_far;
            }
          }
        }
        $move
      })",
                  {{"move", in_batches(words, R"(
        #pragma unroll 8
        for (int s = 0; s < $batch; ++s) {
          const index_t i = top + s, to = next[digits[s]]++;
          const raw_t element = $element;
          $put_element
          $move_payload
        })")}});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device) {
    const auto [m, n, k] = form.size();
    const std::int64_t lines = n * kernel_of(form).batches;
    const std::int64_t wanted = std::min(device.compute_units / lines, m / p.split_depth);
    const std::int64_t depth = core::divide_up(m, std::max<std::int64_t>(wanted, 1));
    const std::int64_t slices = core::divide_up(m, depth);
    return {.launches = {launch{"count_digits", {slices > 1 ? slices * n : 0, 1, 1}},
                         launch{name, {slices * n, 1, 1}}},
            .workspace_bytes = slices > 1 ? slices * lines * digit_values * 4 : 0,
            .extra = {depth}};
  }

  static bool takes_whole(parameters const& /*p*/, kernel_form const& /*form*/,
                          device_limits const& /*device*/) {
    return true;
  }

 private:
  /// Runs `step` on the `digits` of the slice's elements from `top` on, a `$batch` at a time. Those
  /// are found in vectors.
  static std::string in_batches(vocabulary const& words, std::string_view step) {
    std::string text = "{\nindex_t top = begin;\n";
    for (const int batch : {64, 1}) {
      text += render(words, R"(
        for (; top + $batch <= end; top += $batch) {
          uint digits[$batch];
          #pragma clang loop vectorize_width(16)
          for (int s = 0; s < $batch; ++s) {
            const index_t i = top + s;
            digits[s] = digit_of($element);
          }
          $step
        })",
                     {{"batch", batch}, {"step", render(words, step, {{"batch", batch}})}});
    }
    return text + "\n}";
  }
};

}  // namespace

any_template cpu_pass_template() { return template_of<radix_pass_cpu_generator>(); }

}  // namespace atidlas::ops
