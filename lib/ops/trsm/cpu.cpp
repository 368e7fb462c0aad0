#include <fmt/core.h>

#include <algorithm>
#include <atidlas/templates/triangular.hpp>

#include "codegen/evaluation.hpp"
#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "ops/shared/triangular_system.hpp"
#include "ops/trsm/templates.hpp"

// A work-item copies a strip of the right-hand sides so that each row is a few vectors. Then a step
// is gemm's inner loop over the rows before it, and substitution in registers. Nothing is inverted.
//
// The triangle is packed by steps, in the order of use: for each term, the step's factors. Those
// beside the diagonal are negated. Counted in the order of solving, every triangle is lower, and
// its ragged step is the last.

namespace atidlas::ops {
namespace {

using parameters = trsm_cpu::parameters;

int vectors(parameters const& p) { return p.tile_cols / p.vector_width; }

/// A matrix's share of the workspace has a strip for each worker, and the triangle. A
/// strip has room on either side for the rows of a ragged step.
std::string prologue(parameters const& p, triangular_system const& system) {
  return system.prologue() + render({p, system.form()}, R"(
    const index_t strips = (n + $tile_cols - 1) / $tile_cols, workers = min(strips, (index_t)$workers);
    const size_t strip_size = (size_t)(m + 2 * $tile_rows) * $vectors;
    const size_t packed_size = ((size_t)blocks_before(steps, farthest) * $tile_rows * $tile_rows + $width - 1) / $width;
    workspace += get_group_id(2) * (workers * strip_size + packed_size);
    global $T* const packed = (global $T*)(workspace + workers * strip_size);
    const index_t origin = backwards ? m - 1 : 0, direction = backwards ? -1 : 1;
    )",
                                    {{"vectors", vectors(p)}});
}

std::string packing_body(parameters const& p, triangular_system const& system) {
  const auto for_each_factor = [&](std::string_view from, std::string_view to,
                                   std::string const& load, std::string_view kept) {
    return render({p, system.form()}, R"(
      for (index_t t = $from; t < $to; ++t) {
        #pragma unroll
        for (int r = 0; r < $tile_rows; ++r) {
          const index_t i = origin + (first + r) * direction, j = origin + t * direction;
          const $T factor = $load, negated = $negated;
          *to++ = $kept;
        }
      })",
                  {{"from", from},
                   {"to", to},
                   {"load", load},
                   {"negated", codegen::apply_operator(ir::op::negate, system.type(), 1, "factor")},
                   {"kept", kept}});
  };
  return render(
      {p, system.form()}, R"(
    for (index_t step = get_group_id(0); step < steps; step += get_num_groups(0)) {
      global $T* to = packed + (size_t)blocks_before(step, farthest) * $tile_rows * $tile_rows;
      const index_t first = step * $tile_rows, begin = max(step - farthest, (index_t)0) * $tile_rows;
      const bool is_stored = first + $tile_rows <= m && first + $tile_rows - 1 - begin <= band;
      const index_t checked = is_stored ? first : begin;
      $plain
      $checked
    })",
      {{"plain",
        for_each_factor("begin", "checked",
                        system.triangle(codegen::known::stored).load({"i", "j"}, system.type()),
                        "negated")},
       {"checked", for_each_factor("checked", codegen::plus("first", p.tile_rows),
                                   system.padded("i", "j"), "i == j ? factor : negated")}});
}

/// Copies the strip at `j0` to `x`, or back. Where the target's columns are contiguous, squares of
/// it are turned in registers.
std::string copy_strip(parameters const& p, triangular_system const& system, bool back) {
  const element_type type = system.type();
  const int width = p.vector_width;
  const bool across = system.form().target().runs_across();
  const std::string vector = system.form().type_name(width);
  const auto row_of_x = [&](int l) {
    return fmt::format("x[({}) * {} + v]", codegen::plus("i", l), vectors(p));
  };
  const auto line = [&](int l) {
    return across ? position{codegen::plus("i", l), "j", width, true}
                  : position{"i", codegen::plus("j", l), width};
  };
  std::string square;
  for (int l = 0; l < width; ++l) {
    square += fmt::format("const {} from{} = {};\n", vector, l,
                          back ? row_of_x(l) : system.load(line(l)));
  }
  for (int l = 0; l < width; ++l) {
    const std::string to = fmt::format("to{}", l);
    square +=
        fmt::format("const {} {} = {};\n", vector, to,
                    across ? fmt::format("from{}", l) : codegen::crosswise("from", type, l, width));
    square += back ? system.store(line(l), to) : fmt::format("{} = {};\n", row_of_x(l), to);
  }

  const auto element = [&](int l) { return position{"i", codegen::plus("j", l)}; };
  std::string row =
      back ? "" : fmt::format("{} = {};", row_of_x(0), codegen::vector_of(type, width, [&](int l) {
                                return fmt::format("({} < n ? {} : {})", element(l).j,
                                                   system.load(element(l)), codegen::zero(type));
                              }));
  for (int l = 0; l < width && back; ++l) {
    row += fmt::format("if ({} < n) {}", element(l).j,
                       system.store(element(l), codegen::lane(row_of_x(0), type, l, width)));
  }
  return render(p, R"(
    for (int v = 0; v < $vectors; ++v) {
      const index_t j = j0 + v * $width, in_squares = j + $width <= n ? m / $width * $width : 0;
      for (index_t i = 0; i < in_squares; i += $width) {
        $square
      }
      for (index_t i = in_squares; i < m; ++i) {
        $row
      }
    })",
                {{"vectors", vectors(p)}, {"square", square}, {"row", row}});
}

std::string solve_strip(parameters const& p, triangular_system const& system) {
  const element_type type = system.type();
  const int width = p.vector_width;
  const auto for_each_vector = [&](std::string const& body) {
    return fmt::format("#pragma unroll\nfor (int v = 0; v < {}; ++v) {{\n{}\n}}", vectors(p), body);
  };
  const std::string row = fmt::format("x[(origin + (first + r) * direction) * {} + v]", vectors(p));
  return render(
      {p, system.form()}, R"(
    global const $T* factors = packed;
    for (index_t step = 0; step < steps; ++step) {
      const index_t first = step * $tile_rows, begin = max(step - farthest, (index_t)0) * $tile_rows;
      $V sum[$tile_rows][$vectors];
      #pragma unroll
      for (int r = 0; r < $tile_rows; ++r) {
        $read_row
      }
      global const $V* solved = x + (origin + begin * direction) * $vectors;
      #pragma unroll 4
      for (index_t t = begin; t < first; ++t, factors += $tile_rows, solved += direction * $vectors) {
        #pragma unroll
        for (int r = 0; r < $tile_rows; ++r) {
          const $V factor = $factor;
          $add_solved
        }
      }
      #pragma unroll
      for (int t = 0; t < $tile_rows; ++t, factors += $tile_rows) {
        #pragma unroll
        for (int r = 0; r < $tile_rows; ++r) {
          const $V factor = $factor;
          if (r == t) {
            $divide
          } else if (r > t) {
            $add_own
          }
        }
      }
    })",
      {{"vectors", vectors(p)},
       {"read_row", for_each_vector(fmt::format("sum[r][v] = first + r < m ? {} : {};", row,
                                                codegen::zero(type, width)))},
       {"factor", codegen::splat("factors[r]", type, width)},
       {"add_solved", for_each_vector(codegen::multiply_add("sum[r][v]", "factor", "solved[v]",
                                                            type, /*fused=*/true))},
       {"divide", for_each_vector(fmt::format("{} = sum[r][v] = {};", row,
                                              codegen::apply_operator(ir::op::divide, type, width,
                                                                      "sum[r][v]", "factor")))},
       {"add_own", for_each_vector(codegen::multiply_add("sum[r][v]", "factor", "sum[t][v]", type,
                                                         /*fused=*/true))}});
}

struct trsm_cpu_generator : trsm_cpu {
  static constexpr std::string_view name = "trsm_cpu";

  static std::vector<tuning_axis> search_space() {
    return {{"vector_width", {1, 2, 4, 8, 16}},
            {"tile_rows", {2, 3, 4, 6, 12}},
            {"tile_cols", {4, 8, 16, 24, 32}},
            {"workers", {16, 64, 256}},
            {"chunk_rows", {128, 256, 512, 1024}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of(
        {check_vector_width(p.vector_width),
         check_multiple({"tile_cols", p.tile_cols}, {"vector_width", p.vector_width}),
         check_at_most({"tile_rows", p.tile_rows}, 32),
         check_at_most({"tile_rows * tile_cols", std::int64_t{p.tile_rows} * p.tile_cols}, 512)});
  }

  static refusal why_invalid(parameters const& /*p*/, kernel_form const& /*form*/,
                             device_limits const& /*device*/) {
    return std::nullopt;
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    const triangular_system system(form, p.tile_rows);
    return render({p, form}, R"(
      $definitions
      kernel __attribute__((reqd_work_group_size(1, 1, 1)))
      void pack_triangle($arguments, global $V* workspace) {
        $prologue
        $pack
      }
      kernel __attribute__((reqd_work_group_size(1, 1, 1)))
      void trsm_cpu($arguments, global $V* workspace) {
        $prologue
        const index_t worker = get_group_id(0), share = (strips + get_num_groups(0) - 1) / get_num_groups(0);
        global $V* const x = workspace + worker * strip_size + $tile_rows * $vectors;
        for (index_t strip = worker * share; strip < min((worker + 1) * share, strips); ++strip) {
          const index_t j0 = strip * $tile_cols;
          $copy_in
          $solve
          $copy_out
        }
      })",
                  {{"definitions", triangular_system::definitions()},
                   {"prologue", prologue(p, system)},
                   {"pack", packing_body(p, system)},
                   {"vectors", vectors(p)},
                   {"copy_in", copy_strip(p, system, /*back=*/false)},
                   {"solve", solve_strip(p, system)},
                   {"copy_out", copy_strip(p, system, /*back=*/true)}});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& /*device*/) {
    const triangular_system system(form, p.tile_rows);
    const auto [m, n, k] = form.size();
    const std::int64_t workers = std::min<std::int64_t>(core::divide_up(n, p.tile_cols), p.workers);
    const std::int64_t elements =
        workers * (m + std::int64_t{2} * p.tile_rows) * p.tile_cols +
        core::round_up(system.packed_blocks() * p.tile_rows * p.tile_rows, p.vector_width);
    return {.launches = {launch{"pack_triangle",
                                {std::min<std::int64_t>(system.steps(), p.workers), 1, 1}},
                         launch{name, {workers, 1, 1}}},
            .workspace_bytes = elements * core::info(form.type()).bytes * kernel_of(form).batches,
            .extra = system.extra()};
  }

  static bool takes_whole(parameters const& p, kernel_form const& form,
                          device_limits const& /*device*/) {
    return triangular_system(form, p.tile_rows).is_within(p.chunk_rows);
  }
};

}  // namespace

any_template trsm_cpu_template() { return template_of<trsm_cpu_generator>(); }

}  // namespace atidlas::ops
