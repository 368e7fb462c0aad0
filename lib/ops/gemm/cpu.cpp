#include <fmt/core.h>

#include <atidlas/templates/gemm.hpp>

#include "core/arithmetic.hpp"
#include "ops/gemm/cpu_block.hpp"
#include "ops/gemm/structure.hpp"
#include "ops/gemm/templates.hpp"
#include "ops/shared/reducer.hpp"

namespace atidlas::ops {
namespace {

using core::divide_up;
using namespace cpu_block;

/// Drivers give each thread a run of work-groups. Where blocks differ in their work, a run must
/// have its fair share: so the grid goes along the rows of blocks, and takes those from both ends.
bool is_uneven(ir::kernel const& k) {
  return k.reduces == ir::lines::none &&
         (!k.visits_all() || is_lopsided(k, 0) || is_lopsided(k, 1));
}

/// The body of a kernel whose work-items each compute and store one block.
std::string store_block(parameters const& p, kernel_form const& form) {
  const depth_split split = split_of(p, form);
  const std::string store_strip =
      render(p, R"(
    for (int c = col; c < strip_end; ++c) {
      for (int row = 0; row < whole_rows; row += $width) $store_vector
      for (int row = whole_rows; row < rows; ++row) $store_scalar
    })",
             {{"store_vector", split.store({"i0 + row", "j0 + c", p.vector_width}, sum_vector(p))},
              {"store_scalar", split.store({"i0 + row", "j0 + c"}, sum_scalar(p, form))}});
  const bool visits_all = kernel_of(form).visits_all();
  const codegen::band_text visited = codegen::visited_band();
  return render(p, R"(
    const index_t most_cols = share(n, get_num_groups($across), $tile_cols), left = get_group_id($across) * most_cols;
    const index_t j0 = max(left, $first), j_end = min(min(left + most_cols, n), $end);
    if (j_end <= j0) return;
    const int cols = j_end - j0;
    $multiply)",
                {{"across", is_uneven(kernel_of(form)) ? 0 : 1},
                 {"first", visits_all ? "left" : visited.first_col("i0")},
                 {"end", visits_all ? "n" : visited.end_col("i0 + rows - 1")},
                 {"multiply", multiply_block(p, form, store_strip)}});
}

/// The body of one whose work-items go along their rows, block by block, and keep only
/// accumulators.
std::string reduce_blocks(parameters const& p, kernel_form const& form, reducer const& rows) {
  std::string declare;
  std::string accumulator_strip;
  std::string conclude;
  // The vectors of rows have one array of accumulators, and the rows below them another.
  for (const bool of_vectors : {true, false}) {
    const int width = of_vectors ? p.vector_width : 1;
    const codegen::accumulator t = rows.accumulator(0, width);
    const finished done{width, of_vectors ? "_vectors[r]" : "_rest[r]"};
    const auto each_row = [&](std::string_view pattern) {
      return render(
          fmt::format("for (int r = 0, row = $first; row < $end; ++r, row += $width) {{\n{}\n}}\n",
                      pattern),
          {{"first", of_vectors ? "0" : "whole_rows"},
           {"end", of_vectors ? "whole_rows" : "rows"},
           {"width", width},
           {"T", t.type()},
           {"empty", t.empty()},
           {"done", done.name(0)},
           {"error", "error" + done.subscript},
           {"visit", rows.visit_product({"i0 + row", "j0 + c", width}, "part",
                                        of_vectors ? sum_vector(p) : sum_scalar(p, form))},
           {"absorb", t.absorb(done.name(0), "error" + done.subscript, "part")},
           {"conclude", rows.conclude("i0 + row", done)}});
    };
    declare += fmt::format("{0} done0_{1}[{2}], error_{1}[{2}];\n", t.type(),
                           of_vectors ? "vectors" : "rest",
                           of_vectors ? p.block_rows / width : p.vector_width) +
               each_row("$done = $error = $empty;");
    accumulator_strip +=
        each_row("$T part = $empty;\nfor (int c = col; c < strip_end; ++c) $visit\n$absorb");
    conclude += each_row("$conclude");
  }
  return render(p, R"(
    const index_t k_begin = 0, k_end = k, slice = get_group_id(1);
    $declare
    for (index_t j0 = slice * depth; j0 < min(slice * depth + depth, n); j0 += $block_cols) {
      const int cols = min(n - j0, (index_t)$block_cols);
      $multiply
    }
    $conclude)",
                {{"declare", declare},
                 {"multiply", multiply_block(p, form, accumulator_strip)},
                 {"conclude", conclude}});
}

struct gemm_cpu_generator : gemm_cpu {
  static constexpr std::string_view name = "gemm_cpu";

  static std::vector<tuning_axis> search_space() {
    return {{"block_rows", {16, 32, 48, 64, 96, 128, 192, 256}},
            {"block_cols", {12, 24, 48, 132, 264, 516}},
            {"block_depth", {32, 64, 128, 256, 384}},
            {"tile_rows", {4, 8, 16, 24, 32, 48, 64}},
            {"tile_cols", {1, 2, 4, 6, 8, 12}},
            {"vector_width", {1, 2, 4, 8, 16}},
            {"panel_tiles", {1, 4, 8, 16}},
            {"prefetch", {0, 2, 4, 8, 16}},
            {"split_depth", {0, 256, 2048}},
            {"split_groups", {1, 2, 4}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of(
        {check_vector_width(p.vector_width),
         check_multiple({"block_rows", p.block_rows}, {"tile_rows", p.tile_rows}),
         check_multiple({"block_cols", p.block_cols}, {"tile_cols", p.tile_cols}),
         check_multiple({"tile_rows", p.tile_rows}, {"vector_width", p.vector_width}),
         check_at_most({"tile_rows * tile_cols", std::int64_t{p.tile_rows} * p.tile_cols}, 512)});
  }

  static refusal why_invalid(parameters const& p, kernel_form const& form,
                             device_limits const& device) {
    return check_local_memory(local_bytes(p, form), device);
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    const depth_split split = split_of(p, form);
    const reducer rows(form, /*may_split=*/true);
    const bool reduces = rows.lines() != ir::lines::none;
    return render(
        p, R"(
      $definitions
      // The share of `extent` that each of `groups` takes, in whole tiles.
      index_t share(index_t extent, index_t groups, index_t tile) {
        return ((extent + tile - 1) / tile + groups - 1) / groups * tile;
      }
      kernel __attribute__((reqd_work_group_size(1, 1, 1)))
      void gemm_cpu($arguments) {
        $declarations
        $prologue
        const index_t groups = get_num_groups($down), group = get_group_id($down);
        const index_t most_rows = share(m, groups, $tile_rows), i0 = $row * most_rows;
        const int rows = min(most_rows, m - i0);
        if (rows <= 0) return;
        const int whole_rows = rows / $width * $width;
        const int tiles_down = (rows + $tile_rows - 1) / $tile_rows;
        $body
      }
      $finishing_kernel)",
        {{"definitions", rows.definitions(p.vector_width)},
         {"arguments", reduces ? rows.arguments() : split.arguments()},
         {"prologue", reduces ? rows.prologue() : split.prologue()},
         {"declarations", declarations(p, form)},
         {"down", is_uneven(kernel_of(form)) ? 1 : 0},
         {"row", is_uneven(kernel_of(form))
                     ? "(group % 2 == 0 ? group / 2 : groups - 1 - group / 2)"
                     : "group"},
         {"body", reduces ? reduce_blocks(p, form, rows) : store_block(p, form)},
         {"finishing_kernel", reduces ? rows.finishing_kernel(1, 1) : split.finishing_kernel(1)}});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& device) {
    if (const reducer rows(form, /*may_split=*/true); rows.lines() != ir::lines::none) {
      return rows.product_launches(name, {p.block_rows, p.block_cols}, 1, device);
    }
    launch product{
        name, {divide_up(form.size().m, p.block_rows), divide_up(form.size().n, p.block_cols), 1}};
    if (is_uneven(kernel_of(form))) std::swap(product.groups[0], product.groups[1]);
    return split_of(p, form).launches(product, 1, device);
  }

  static bool is_wasteful(kernel_form const& form, device_limits const& /*device*/) {
    return is_too_sparse_for_blocks(kernel_of(form));
  }
};

}  // namespace

any_template gemm_cpu_template() { return template_of<gemm_cpu_generator>(); }

}  // namespace atidlas::ops
