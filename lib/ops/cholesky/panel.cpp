#include <fmt/core.h>

#include "codegen/evaluation.hpp"
#include "codegen/memory.hpp"
#include "core/arithmetic.hpp"
#include "ops/cholesky/templates.hpp"
#include "ops/shared/panel.hpp"
#include "ops/shared/teams.hpp"

// Each work-item keeps whole rows of the panel. A round finishes `depth` columns, and shifts the
// rows by as many, so that its own are the first. Every item factors their small diagonal block for
// itself.
//
// A tall panel is cut into parts. Each factors the panel's diagonal block again, beside its share
// of the rows below, and so waits for no other.

namespace atidlas::ops {
namespace {
struct cholesky_panel_parameters {
  int block = 1;
  int group_size = 1;
  int item_rows = 1;
  int lanes = 0;
  int depth = 1;  ///< Columns to a round.
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::cholesky_panel_parameters, block, group_size, item_rows, lanes,
                     depth);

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
            {"lanes", {0}},
            {"depth", {2, 4}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of({teams_of(p).why_invalid(), check_at_most({"depth", p.depth}, 8),
                     check_multiple({"block", p.block}, {"depth", p.depth}),
                     check_at_most({"item_rows * block", std::int64_t{p.item_rows} * p.block}, 256),
                     check_at_least({"item_rows * lanes", team_rows(p)}, p.block)});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    return first_of({check_work_group(p.group_size, 1, device),
                     check_local_memory(teams_of(p).shared_bytes(core::info(form.type()).bytes,
                                                                 (p.block + p.depth) * p.depth + 4),
                                        device)});
  }

  static bool takes_whole(parameters const& p, kernel_form const& form,
                          device_limits const& /*device*/) {
    return form.size().n <= p.block && (has_parts(p) || form.size().m <= p.block);
  }

  /// Factors `corner` into `top`, with the reciprocals of its diagonal in `inverses`. Each column
  /// waits for both, and a step of Newton's method gives them much sooner than a root and a
  /// division.
  static std::string factor_corner(parameters const& p, kernel_form const& form) {
    const element_type type = form.type();
    return render({p, form}, R"(
      $T top[$depth][$depth];
      $R roots[$depth], inverses[$depth];
      #pragma unroll
      for (int t = 0; t < $depth; ++t) {
        #pragma unroll
        for (int u = 0; u < $depth; ++u) {
          if (u > t) continue;
          $T value = corner[t * $depth + u];
          $subtract_earlier
          if (u == t) {
            const int step = first + t;
            const $R pivot = step < n ? $pivot : 1;
            $check_pivot
            const $R rough = rsqrt(pivot > 0 ? pivot : NAN), guess = pivot * rough;
            const $R root = fma(fma(-guess, guess, pivot), rough * 0.5f, guess);
            roots[t] = rough == 0 ? pivot : root;
            inverses[t] = rough == 0 ? 0 : fma(fma(-root, rough, ($R)1), rough, rough);
          }
          top[t][u] = scaled(value, inverses[u]);
        }
      })",
                  {{"subtract_earlier", subtract_earlier(p, type, "top[t][v]")},
                   {"pivot", codegen::apply_operator(ir::op::real, type, 1, "value")},
                   {"check_pivot", check_pivot("pivot")}});
  }

  /// Takes from `value`, which is in the round's column `u`, the terms of its columns `v` before
  /// that.
  static std::string subtract_earlier(parameters const& p, element_type type,
                                      std::string_view own) {
    return unrolled(
        "v", p.depth,
        fmt::format("if (v >= u) continue;\nconst {} negated = {}, image = {};\n",
                    codegen::type_name(type), codegen::apply_operator(ir::op::negate, type, 1, own),
                    codegen::apply_operator(ir::op::conj, type, 1, "top[u][v]")) +
            codegen::multiply_add("value", "negated", "image", type));
  }

  static std::string update(parameters const& p, kernel_form const& form) {
    const element_type type = form.type();
    const std::string own = fmt::format("a[r][j - {}]", p.depth);
    const std::string term = fmt::format("columns[u * {} + j]", p.block);
    const std::string subtract = fmt::format("const {} image = {};\n", form.type_name(),
                                             codegen::apply_operator(ir::op::conj, type, 1, term)) +
                                 codegen::multiply_add(own, "factors[r][u]", "image", type);
    return unrolled_while(
        "j", p.depth, p.block, "n - first",
        unrolled("r", p.item_rows, own + " = a[r][j];\n" + unrolled("u", p.depth, subtract)));
  }

  // The loop runs once even on an empty problem: PoCL 3.1 miscompiles barriers that can be skipped.
  static std::string body(parameters const& p, kernel_form const& form) {
    const element_type type = form.type();
    ir::kernel const& k = kernel_of(form);
    const auto for_each_column = [&](std::string const& statement) {
      return unrolled(
          "u", p.depth,
          fmt::format("const int step = first + u;\nif (i >= step && step < n) {}", statement));
    };
    std::string store =
        for_each_column(codegen::store(k, k.outputs[0].slot, {"i", "step"}, "a[r][u]"));
    if (has_parts(p)) {
      const std::string set_aside = for_each_column(
          fmt::format("aside[(matrix * {0} + step) * {0} + i] = a[r][u];", p.block));
      store = fmt::format("if (i >= n || parts == 1) {{\n{}}} else if (part == 0) {{\n{}}}", store,
                          set_aside);
    }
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
      int first = 0;
      do {
        #pragma unroll
        for (int r = 0; r < $item_rows; ++r) {
          const uint t = r * $lanes + lane - first;
          #pragma unroll
          for (int u = 0; u < $depth; ++u) {
            if (t < $depth) corner[t * $depth + u] = a[r][u];
          }
        }
        $barrier
        $factor_corner
        $T factors[$item_rows][$depth];
        #pragma unroll
        for (int r = 0; r < $item_rows; ++r) {
          const index_t own = r * $lanes + lane, i = rows[r];
          #pragma unroll
          for (int u = 0; u < $depth; ++u) {
            const int step = first + u;
            $T value = a[r][u];
            $subtract_earlier
            a[r][u] = value = i == step ? $root : scaled(value, inverses[u]);
            factors[r][u] = $negated;
            if (own < $block) columns[u * $block + (uint)(own - first + $block) % $block] = value;
          }
          $store
        }
        $barrier
        $update
      } while ((first += $depth) < n);
      if (part == 0 && lane == 0 && width > 0) {
        $store_status
      })",
                  {{"begin", begin_panel()},
                   {"lanes", teams_of(p).lanes()},
                   {"team_rows", team_rows(p)},
                   {"load", form.target().load({"i", "j"})},
                   {"barrier", teams_of(p).barrier()},
                   {"factor_corner", factor_corner(p, form)},
                   {"subtract_earlier", subtract_earlier(p, type, "a[r][v]")},
                   {"root", codegen::convert("roots[u]", core::real_part(type), type, 1)},
                   {"negated", codegen::apply_operator(ir::op::negate, type, 1, "value")},
                   {"store", store},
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
               form,
               {.name = name,
                .more_arguments = has_parts(p) ? aside : std::string_view(),
                .declarations = teams_of(p).shared(form.type_name(), "columns", p.depth * p.block) +
                                teams_of(p).shared(form.type_name(), "corner", p.depth * p.depth),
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
