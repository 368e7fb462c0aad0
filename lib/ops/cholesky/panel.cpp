#include "ops/shared/panel.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "codegen/evaluation.hpp"
#include "codegen/memory.hpp"
#include "core/arithmetic.hpp"
#include "ops/cholesky/templates.hpp"
#include "ops/shared/teams.hpp"

// Each work-item keeps whole rows of the panel, and each step shifts them by one, so that its
// column is the first. A tall panel is cut into parts. Each factors the diagonal block again,
// beside its share of the rows below, and so waits for no other.

namespace atidlas::ops {
struct cholesky_panel_parameters {
  int block = 1;
  int group_size = 1;
  int item_rows = 1;
  int lanes = 0;
};
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::cholesky_panel_parameters, block, group_size, item_rows, lanes);

namespace atidlas::ops {
namespace {

struct cholesky_panel_generator {
  static constexpr std::string_view name = "cholesky_panel";
  using parameters = cholesky_panel_parameters;

  static teams teams_of(parameters const& p) { return {p.group_size, p.lanes}; }
  static std::int64_t team_rows(parameters const& p) {
    return std::int64_t{teams_of(p).lanes()} * p.item_rows;
  }
  static bool has_parts(parameters const& p) { return team_rows(p) > p.block; }

  static std::vector<tuning_axis> search_space() {
    return {{"block", {16, 32, 64}},
            {"group_size", {64, 128, 256}},
            {"item_rows", {1, 2}},
            {"lanes", {0}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of({teams_of(p).why_invalid(),
                     check_at_most({"item_rows * block", std::int64_t{p.item_rows} * p.block}, 256),
                     check_at_least({"item_rows * lanes", team_rows(p)}, p.block)});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    return first_of(
        {check_work_group(p.group_size, 1, device),
         check_local_memory(teams_of(p).shared_bytes(core::info(form.type()).bytes, 2 * p.block),
                            device)});
  }

  static bool takes_whole(parameters const& p, kernel_form const& form,
                          device_limits const& /*device*/) {
    return form.size().n <= p.block && (has_parts(p) || form.size().m <= p.block);
  }

  /// Columns that are past the panel's end are skipped, some at a time.
  static std::string update(parameters const& p, kernel_form const& form) {
    constexpr int at_once = 16;
    std::string text;
    for (int first = 0; first < p.block; first += at_once) {
      text += render({p, form}, R"(
        if (step + $first < n) {
          #pragma unroll
          for (int j = $first; j < $end; ++j) {
            const $T image = $image;
            $subtract
          }
        })",
                     {{"first", std::max(first, 1)},
                      {"end", std::min(first + at_once, p.block)},
                      {"image", codegen::apply_operator(ir::op::conj, form.type(), 1, "column[j]")},
                      {"subtract", unrolled("r", p.item_rows,
                                            "a[r][j - 1] = a[r][j];\n" +
                                                codegen::multiply_add("a[r][j - 1]", "factor[r]",
                                                                      "image", form.type()))}});
    }
    return text;
  }

  // Steps alternate between two columns in local memory, and so need one barrier each. The loop
  // runs once even on an empty problem: PoCL 3.1 miscompiles barriers that can be skipped.
  static std::string body(parameters const& p, kernel_form const& form) {
    const element_type type = form.type();
    ir::kernel const& k = kernel_of(form);
    const std::string store = codegen::store(k, k.outputs[0].slot, {"i", "step"}, "value");
    const std::string store_aside = fmt::format(
        "if (i < n && parts > 1) {{\nif (part == 0) aside[(matrix * {0} + step) * {0} + i] = "
        "value;\n}} else ",
        p.block);
    return render({p, form}, R"(
      $begin
      $T a[$item_rows][$block];
      index_t rows[$item_rows];
      #pragma unroll
      for (int r = 0; r < $item_rows; ++r) {
        const index_t own = r * $lanes + lane, i = own < n ? own : own + part * ($team_rows - n);
        rows[r] = i < height ? i : -1;
        #pragma unroll
        for (int j = 0; j < $block; ++j) a[r][j] = j <= rows[r] && j < n ? $load : $zero;
      }
      int step = 0;
      do {
        $space $T* const column = columns + step % 2 * $block;
        #pragma unroll
        for (int r = 0; r < $item_rows; ++r) {
          const int own = r * $lanes + lane;
          if (own < $block) column[(uint)(own - step + $block) % $block] = a[r][0];
        }
        $barrier
        const $R pivot = $pivot, root = pivot > 0 ? sqrt(pivot) : NAN, inverse = 1 / root;
        $check_pivot
        $T factor[$item_rows];
        #pragma unroll
        for (int r = 0; r < $item_rows; ++r) {
          const index_t i = rows[r];
          const $T value = i == step ? $root : scaled(a[r][0], inverse);
          factor[r] = scaled(value, -inverse);
          if (i >= step) {
            $store
          }
        }
        $update
      } while (++step < n);
      if (part == 0 && lane == 0 && width > 0) {
        $store_status
      })",
                  {{"begin", begin_panel()},
                   {"lanes", teams_of(p).lanes()},
                   {"team_rows", team_rows(p)},
                   {"load", form.target().load({"i", "j"})},
                   {"space", teams_of(p).address_space()},
                   {"barrier", teams_of(p).barrier()},
                   {"pivot", codegen::apply_operator(ir::op::real, type, 1, "column[0]")},
                   {"check_pivot", check_pivot("pivot")},
                   {"root", codegen::convert("root", core::real_part(type), type, 1)},
                   {"store", has_parts(p) ? store_aside + store : store},
                   {"update", update(p, form)},
                   {"store_status", store_status(form)}});
  }

  /// Other parts may still have to read the diagonal block. So its factor is set aside, and a
  /// second launch puts it in place.
  static std::string placing_kernel(parameters const& p, kernel_form const& form) {
    ir::kernel const& k = kernel_of(form);
    return render({p, form}, R"(
      kernel __attribute__((reqd_work_group_size($group_size, 1, 1)))
      void place_diagonal($arguments, global $T* aside) {
        $prologue
        const index_t i = get_global_id(0) % $block, j = get_global_id(0) / $block;
        if (j > i || i >= n) return;
        const $T value = aside[(get_group_id(2) * $block + j) * $block + i];
        $store
      })",
                  {{"store", codegen::store(k, k.outputs[0].slot, {"i", "j"}, "value")}});
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    const std::string aside = fmt::format(", global {}* aside", form.type_name());
    return define_scaled(form.type()) +
           teams_of(p).kernel(
               form, {.name = name,
                      .more_arguments = has_parts(p) ? aside : std::string_view(),
                      .declarations = teams_of(p).shared(form.type_name(), "columns", 2 * p.block),
                      .body = body(p, form)}) +
           (has_parts(p) ? placing_kernel(p, form) : "");
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& /*device*/) {
    const auto [m, n, depth] = form.size();
    if (m <= team_rows(p) || n >= team_rows(p)) return teams_of(p).plan(form, name);
    launch_plan plan = teams_of(p).plan(form, name, core::divide_up(m - n, team_rows(p) - n));
    const std::int64_t batches = kernel_of(form).batches;
    plan.workspace_bytes = batches * p.block * p.block * core::info(form.type()).bytes;
    plan.launches.push_back(
        {"place_diagonal", {core::divide_up(n * p.block, p.group_size), 1, batches}});
    return plan;
  }
};

}  // namespace

any_template cholesky_panel_template() { return template_of<cholesky_panel_generator>(); }

}  // namespace atidlas::ops
