#include "core/arithmetic.hpp"
#include "ops/generator.hpp"
#include "ops/shared/operands.hpp"
#include "ops/shared/sort_keys.hpp"
#include "ops/sort/templates.hpp"

namespace atidlas::ops {
namespace {
struct sort_cpu_parameters {
  int vector_width = 1;
  int longest_line = 64;
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::sort_cpu_parameters, vector_width, longest_line);

namespace atidlas::ops {
namespace {

/// An element's place is the number of those that come before it. Counting them takes the square of
/// the length, but it is all vector work, and has no branch to mispredict.
struct sort_cpu_generator {
  static constexpr std::string_view name = "sort_cpu";
  using parameters = sort_cpu_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"vector_width", {4, 8, 16}}, {"longest_line", {64, 128, 256, 512}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of(
        {check_vector_width(p.vector_width), check_at_most({"longest_line", p.longest_line}, 1024),
         check_multiple({"longest_line", p.longest_line}, {"vector_width", p.vector_width})});
  }

  static refusal why_invalid(parameters const& /*p*/, kernel_form const& /*form*/,
                             device_limits const& /*device*/) {
    return std::nullopt;
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    const raw_array elements = raw_array::operand(form, elements_operand(form));
    const std::string count = key_bytes(elements.type()) == 8 ? "long" : "int";
    const std::string lanes = p.vector_width == 1 ? "" : std::to_string(p.vector_width);
    return render({p, form}, R"(
      $sort_keys
      // A comparison that holds is 1 in a scalar, and -1 in a vector.
      #define count_if(holds) places $counts (holds)
      kernel __attribute__((reqd_work_group_size(1, 1, 1)))
      void sort_cpu($arguments) {
        $prologue
        union { u$C vectors[$longest_line / $width]; order_t all[$longest_line]; } keys;
        union { $C vector; $count all[$width]; } found, own_lanes;
        for (int l = 0; l < $width; ++l) own_lanes.all[l] = l;
        const index_t left = get_group_id(0) * extra0;
        for (index_t j = left; j < min(left + extra0, n); ++j) {
          keys.vectors[(m - 1) / $width] = 0;
          for (int i = 0; i < m; ++i) keys.all[i] = key_of($element, $flip);
          for (int first = 0; first < m; first += $width) {
            const int last = min((index_t)first + $width, m);
            const u$C own = keys.vectors[first / $width];
            $C places = 0;
            for (int other = 0; other < first; ++other) count_if(keys.all[other] <= own);
            for (int other = first; other < last; ++other)
              count_if((keys.all[other] < own) | ((keys.all[other] == own) & (own_lanes.vector > ($count)(other - first))));
            for (int other = last; other < m; ++other) count_if(keys.all[other] < own);
            found.vector = places;
            for (int from = first; from < last; ++from) {
              const index_t i = found.all[from - first];
              $move
            }
          }
        }
      })",
                  {{"sort_keys", sort_keys(elements.type())},
                   {"count", count},
                   {"C", count + lanes},
                   {"counts", p.vector_width == 1 ? "+=" : "-="},
                   {"element", elements.at("i", "j")},
                   {"flip", number_text(0)},
                   {"move", move_sorted(form)}});
  }

  static launch_plan launches(parameters const& /*p*/, kernel_form const& form,
                              device_limits const& /*device*/) {
    constexpr std::int64_t item_elements = 2048;
    const std::int64_t lines = core::divide_up(item_elements, form.size().m);
    return {.launches = {launch{name, {core::divide_up(form.size().n, lines), 1, 1}}},
            .extra = {lines}};
  }

  static bool takes_whole(parameters const& p, kernel_form const& form,
                          device_limits const& /*device*/) {
    return form.size().m <= p.longest_line;
  }
};

}  // namespace

any_template cpu_sort_template() { return template_of<sort_cpu_generator>(); }

}  // namespace atidlas::ops
