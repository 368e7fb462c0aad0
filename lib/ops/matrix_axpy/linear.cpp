#include "ops/matrix_axpy/linear.hpp"

#include <algorithm>
#include <numeric>

#include "codegen/prologue.hpp"
#include "core/arithmetic.hpp"

namespace atidlas::ops {
namespace {
struct linear_parameters {
  int vector_width = 1;
  int group_size = 1;
  int steps = 1;
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::linear_parameters, vector_width, group_size, steps);

namespace atidlas::ops {
namespace {

/// The elements of the whole batch are numbered in the target's order, and a work-group takes a run
/// of them. That costs divisions, but leaves no work-item idle however short the columns are.
struct linear_generator {
  static constexpr std::string_view name = "matrix_axpy_linear";
  using parameters = linear_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"vector_width", {1, 2, 4}}, {"group_size", {1, 64, 128, 256}}, {"steps", {1, 2, 4}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of({check_power_of_two({"vector_width", p.vector_width}, 4),
                     check_at_most({"steps", p.steps}, 16)});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& /*form*/,
                             device_limits const& device) {
    return check_work_group(p.group_size, 1, device);
  }

  static bool is_wasteful(kernel_form const& form, device_limits const& /*device*/) {
    return !kernel_of(form).visits_all();
  }

  /// Vectors are used only where they divide the rows, and narrower ones are made up for by more.
  static parameters fitted(parameters const& p, kernel_form const& form) {
    const int width = std::gcd(p.vector_width, kernel_of(form).row_multiple);
    return {width, p.group_size, std::max(p.steps, p.vector_width / width)};
  }

  // No test stands between the steps of a whole run, so all their loads are in flight at once.
  static std::string source(parameters const& given, kernel_form const& form) {
    const parameters p = fitted(given, form);
    const std::string visit = render(p, R"({
          const count_t column = place / down, matrix = batches > 1 ? column / (count_t)n : 0;
          const index_t i = (place - column * down) * $width, j = column - matrix * n;
          $enter
          $store
        })",
                                     {{"enter", codegen::enter_matrix(kernel_of(form), "matrix")},
                                      {"store", form.store({"i", "j", p.vector_width})}});
    return render({p, form}, R"(
      kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
      void matrix_axpy_linear($arguments) {
        $prologue
        const count_t down = m / $width, count = down * n * batches;
        const count_t first = (count_t)get_group_id(0) * $steps * $group_size + get_local_id(0);
        if (first + ($steps - 1) * $group_size < count) {
          #pragma unroll
          for (int step = 0; step < $steps; ++step) {
            const count_t place = first + step * $group_size;
            $visit
          }
        } else if ($steps > 1) {
          #pragma unroll 1
          for (count_t place = first; place < count; place += $group_size) $visit
        }
      })",
                  {{"prologue", codegen::spanning_prologue(kernel_of(form))}, {"visit", visit}});
  }

  static launch_plan launches(parameters const& given, kernel_form const& form,
                              device_limits const& /*device*/) {
    const auto [width, group_size, steps] = fitted(given, form);
    const std::int64_t groups = core::divide_up(core::count(kernel_of(form).space()),
                                                std::int64_t{width} * group_size * steps);
    return {.launches = {launch{name, {groups, 1, 1}}}, .spans_batch = true};
  }
};

}  // namespace

any_template matrix_axpy_linear_template() { return template_of<linear_generator>(); }

}  // namespace atidlas::ops
