#include <fmt/core.h>

#include <algorithm>
#include <atidlas/templates/gemm.hpp>

#include "codegen/render.hpp"
#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "templates/checks.hpp"
#include "templates/gemm/split.hpp"
#include "templates/reduction/sweep.hpp"

// One work-item computes a block of the result, `block_depth` terms at a time. The block's share of
// A is packed so that a tile reads it in order, and stays in the second-level cache; a strip of B,
// one tile wide, stays in the first. Sums are kept in local memory, since the epilogue may need the
// target's old values. Rows and columns past an edge repeat the last one and are never stored, so
// the inner loop checks no bounds.

namespace atidlas {
namespace {

using codegen::render;
using codegen::type_name;
using core::divide_up;
using parameters = gemm_cpu::parameters;

/// Asks for the memory that packing will read `prefetch` terms after `at`.
std::string look_ahead(parameters const& p, accessor const& input, position const& at) {
  return p.prefetch == 0 ? "" : input.prefetch(at);
}

/// Copies terms [k0, k0 + depth) of the block's rows into `packed_a`, reading in memory order.
std::string pack_a(parameters const& p, accessor const& a) {
  const std::string_view terms = "for (int term = 0; term < depth; ++term)";
  const std::string_view tiles = "for (int tile = 0; tile < rows / $tile_rows; ++tile)";
  const std::string i = fmt::format("i0 + tile * {} + r * {}", p.tile_rows, p.vector_width);
  return render(
      R"(
    $outer {
      $inner {
        #pragma unroll
        for (int r = 0; r < $tile_rows / $width; ++r) {
          $look_ahead
          packed_a[tile][term][r] = $load_vector;
        }
      }
    }
    for (int row = rows / $tile_rows * $tile_rows; row < tiles_down * $tile_rows; ++row) {
      for (int term = 0; term < depth; ++term) {
        const $T read = $load_scalar;
        $pack_scalar
      }
    })",
      {{"outer", render(a.runs_across() ? tiles : terms, {{"tile_rows", p.tile_rows}})},
       {"inner", render(a.runs_across() ? terms : tiles, {{"tile_rows", p.tile_rows}})},
       {"width", p.vector_width},
       {"tile_rows", p.tile_rows},
       {"T", type_name(a.type())},
       {"look_ahead",
        a.runs_across() ? "" : look_ahead(p, a, {i, codegen::plus("k0 + term", p.prefetch)})},
       {"pack_scalar",
        codegen::store_lanes("packed_a[tiles_down - 1][term]", p.vector_width,
                             fmt::format("row % {}", p.tile_rows), "read", a.type(), 1)},
       {"load_vector", a.load({i, "k0 + term", p.vector_width})},
       {"load_scalar", a.load({"min(i0 + row, m - 1)", "k0 + term"})}});
}

/// A transposed B would give a tile each term from another page, so a panel of it is packed too.
std::string pack_b(parameters const& p, accessor const& b) {
  if (!b.runs_across()) return "";
  return render(
      R"(
    if (strip % $panel_tiles == 0) {
      const int strips = min((cols - col + $tile_cols - 1) / $tile_cols, $panel_tiles);
      const int whole_strips = min((cols - col) / $tile_cols, $panel_tiles);
      for (int term = 0; term < depth; ++term) {
        for (int s = 0; s < whole_strips; ++s) {
          $look_ahead
          $T read[$tile_cols];
          #pragma unroll
          for (int c = 0; c < $tile_cols; ++c) read[c] = $load;
          #pragma unroll
          for (int c = 0; c < $tile_cols; ++c) packed_b[s][term][c] = read[c];
        }
        for (int s = whole_strips; s < strips; ++s) {
          for (int c = 0; c < $tile_cols; ++c) packed_b[s][term][c] = $load_clamped;
        }
      }
    })",
      {{"panel_tiles", p.panel_tiles},
       {"tile_cols", p.tile_cols},
       {"T", type_name(b.type())},
       {"look_ahead", look_ahead(p, b,
                                 {codegen::plus("k0 + term", p.prefetch),
                                  fmt::format("j0 + col + s * {}", p.tile_cols)})},
       {"load", b.load({"k0 + term", fmt::format("j0 + col + s * {} + c", p.tile_cols)})},
       {"load_clamped",
        b.load({"k0 + term", fmt::format("min(j0 + col + s * {} + c, n - 1)", p.tile_cols)})}});
}

std::int64_t packed_b_elements(parameters const& p, accessor const& b) {
  return b.runs_across() ? std::int64_t{p.panel_tiles} * p.tile_cols * p.block_depth : 0;
}

/// Adds those terms to one tile of `sums`.
std::string multiply_tile(parameters const& p, accessor const& b) {
  return render(
      R"(
    $V sum[$tile_cols][$vectors];
    #pragma unroll
    for (int c = 0; c < $tile_cols; ++c) {
      #pragma unroll
      for (int r = 0; r < $vectors; ++r) sum[c][r] = $zero;
    }
    #pragma unroll 4
    for (int term = 0; term < depth; ++term) {
      #pragma unroll
      for (int c = 0; c < $tile_cols; ++c) {
        const $T factor = $load_b;
        const $V b = $splat;
        #pragma unroll
        for (int r = 0; r < $vectors; ++r) {
          $multiply_add
        }
      }
    }
    #pragma unroll
    for (int c = 0; c < $tile_cols; ++c) {
      #pragma unroll
      for (int r = 0; r < $vectors; ++r) {
        local $V* const kept = &sums[col + c][tile * $vectors + r];
        if (k0 != k_begin) {
          $add_kept
        }
        *kept = sum[c][r];
      }
    })",
      {{"V", type_name(b.type(), p.vector_width)},
       {"T", type_name(b.type())},
       {"zero", codegen::zero(b.type(), p.vector_width)},
       {"splat", codegen::splat("factor", b.type(), p.vector_width)},
       {"multiply_add", codegen::multiply_add("sum[c][r]", "packed_a[tile][term][r]", "b", b.type(),
                                              /*fused=*/true)},
       {"add_kept", codegen::add_to("sum[c][r]", "(*kept)", b.type())},
       {"tile_cols", p.tile_cols},
       {"vectors", p.tile_rows / p.vector_width},
       {"load_b", b.runs_across() ? fmt::format("packed_b[strip % {}][term][c]", p.panel_tiles)
                                  : b.load({"k0 + term", "min(j0 + col + c, n - 1)"})}});
}

std::string sum_vector(parameters const& p) {
  return fmt::format("sums[c][row / {}]", p.vector_width);
}

std::string sum_scalar(parameters const& p, kernel_form const& form) {
  return codegen::load_lane("sums[c]", p.vector_width, "row", form.type());
}

/// Computes the `rows` by `cols` block at (i0, j0), and runs `use_strip` on each finished strip,
/// while it is still in the cache.
std::string multiply_block(parameters const& p, kernel_form const& form,
                           std::string_view use_strip) {
  const std::vector<accessor> inputs = form.inputs();
  return render(R"(
    // Even a product without terms takes one turn, which gives its zeros.
    for (index_t k0 = k_begin; k0 < k_end || k0 == k_begin; k0 += $block_depth) {
      const int depth = min(k_end - k0, (index_t)$block_depth);
      $pack_a
      for (int strip = 0, col = 0; col < cols; ++strip, col += $tile_cols) {
        $pack_b
        for (int tile = 0; tile < tiles_down; ++tile) {
          $multiply_tile
        }
        if (k0 + depth == k_end) {
          const int strip_end = min(col + $tile_cols, cols);
          $use_strip
        }
      }
    })",
                {{"block_depth", p.block_depth},
                 {"tile_cols", p.tile_cols},
                 {"pack_a", pack_a(p, inputs[0])},
                 {"pack_b", pack_b(p, inputs[1])},
                 {"multiply_tile", multiply_tile(p, inputs[1])},
                 {"use_strip", use_strip}});
}

/// The body of a kernel whose work-items each compute and store one block.
std::string store_block(parameters const& p, kernel_form const& form) {
  const templates::depth_split split(p, form);
  const std::string store_strip =
      render(R"(
    for (int c = col; c < strip_end; ++c) {
      for (int row = 0; row < whole_rows; row += $width) $store_vector
      for (int row = whole_rows; row < rows; ++row) $store_scalar
    })",
             {{"width", p.vector_width},
              {"store_vector", split.store({"i0 + row", "j0 + c", p.vector_width}, sum_vector(p))},
              {"store_scalar", split.store({"i0 + row", "j0 + c"}, sum_scalar(p, form))}});
  return render(R"(
    const index_t most_cols = share(n, get_num_groups(1), $tile_cols), j0 = get_group_id(1) * most_cols;
    const int cols = min(most_cols, n - j0);
    if (cols <= 0) return;
    $multiply)",
                {{"tile_cols", p.tile_cols}, {"multiply", multiply_block(p, form, store_strip)}});
}

/// The body of one whose work-items go along their rows, block by block, and keep only tallies.
std::string reduce_blocks(parameters const& p, kernel_form const& form,
                          templates::sweeper const& rows) {
  std::string declare;
  std::string tally_strip;
  std::string conclude;
  // The vectors of rows have one array of tallies, and the rows below them another.
  for (const bool of_vectors : {true, false}) {
    const int width = of_vectors ? p.vector_width : 1;
    const codegen::tally t = rows.tally(0, width);
    const templates::finished done{width, of_vectors ? "_vectors[r]" : "_rest[r]"};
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
    tally_strip +=
        each_row("$T part = $empty;\nfor (int c = col; c < strip_end; ++c) $visit\n$absorb");
    conclude += each_row("$conclude");
  }
  return render(R"(
    const index_t k_begin = 0, k_end = k, slice = get_group_id(1);
    $declare
    for (index_t j0 = slice * depth; j0 < min(slice * depth + depth, n); j0 += $block_cols) {
      const int cols = min(n - j0, (index_t)$block_cols);
      $multiply
    }
    $conclude)",
                {{"declare", declare},
                 {"block_cols", p.block_cols},
                 {"multiply", multiply_block(p, form, tally_strip)},
                 {"conclude", conclude}});
}

}  // namespace

std::vector<tuning_axis> gemm_cpu::search_space() {
  return {{"block_rows", {16, 32, 48, 64, 96, 128, 192, 256}},
          {"block_cols", {12, 24, 48, 132, 264, 516}},
          {"block_depth", {32, 64, 128, 256, 384}},
          {"tile_rows", {4, 8, 16, 24, 32}},
          {"tile_cols", {1, 2, 4, 6, 12}},
          {"vector_width", {1, 2, 4, 8, 16}},
          {"panel_tiles", {1, 4, 8, 16}},
          {"prefetch", {0, 2, 4, 8, 16}},
          {"split_depth", {0, 256, 2048}},
          {"split_groups", {1, 2, 4}}};
}

std::optional<std::string> gemm_cpu::why_invalid(parameters const& p) {
  using namespace templates;
  if (auto why = first_of({check_vector_width(p.vector_width),
                           check_positive({{"block_rows", p.block_rows},
                                           {"block_cols", p.block_cols},
                                           {"block_depth", p.block_depth},
                                           {"tile_rows", p.tile_rows},
                                           {"tile_cols", p.tile_cols},
                                           {"panel_tiles", p.panel_tiles},
                                           {"split_groups", p.split_groups}})})) {
    return why;
  }
  return first_of(
      {check_multiple({"block_rows", p.block_rows}, {"tile_rows", p.tile_rows}),
       check_multiple({"block_cols", p.block_cols}, {"tile_cols", p.tile_cols}),
       check_multiple({"tile_rows", p.tile_rows}, {"vector_width", p.vector_width}),
       check_at_most({"tile_rows * tile_cols", std::int64_t{p.tile_rows} * p.tile_cols}, 512)});
}

std::optional<std::string> gemm_cpu::why_invalid(parameters const& p, kernel_form const& form,
                                                 device_limits const& device) {
  const std::int64_t elements = std::int64_t{p.block_rows} * (p.block_depth + p.block_cols) +
                                packed_b_elements(p, form.inputs()[1]);
  return templates::check_local_memory(elements * core::info(form.type()).bytes, device);
}

std::string gemm_cpu::source(parameters const& p, kernel_form const& form) {
  const templates::depth_split split(p, form);
  const templates::sweeper rows(form, /*may_split=*/true);
  const bool reduces = rows.lines() != ir::lines::none;
  return render(
      R"(
    $definitions
    // The share of `extent` that each of `groups` takes, in whole tiles.
    index_t share(index_t extent, index_t groups, index_t tile) {
      return ((extent + tile - 1) / tile + groups - 1) / groups * tile;
    }
    kernel __attribute__((reqd_work_group_size(1, 1, 1)))
    void gemm_cpu($arguments) {
      local $V packed_a[$block_rows / $tile_rows][$block_depth][$tile_rows / $width];
      local $V sums[$block_cols][$block_rows / $width];
      $packed_b
      $prologue
      const index_t most_rows = share(m, get_num_groups(0), $tile_rows), i0 = get_group_id(0) * most_rows;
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
       {"V", form.type_name(p.vector_width)},
       {"width", p.vector_width},
       {"block_rows", p.block_rows},
       {"block_cols", p.block_cols},
       {"block_depth", p.block_depth},
       {"tile_rows", p.tile_rows},
       {"packed_b", form.inputs()[1].runs_across()
                        ? fmt::format("local {} packed_b[{}][{}][{}];", form.type_name(),
                                      p.panel_tiles, p.block_depth, p.tile_cols)
                        : ""},
       {"body", reduces ? reduce_blocks(p, form, rows) : store_block(p, form)},
       {"finishing_kernel", reduces ? rows.finishing_kernel(1, 1) : split.finishing_kernel(1)}});
}

launch_plan gemm_cpu::launches(parameters const& p, kernel_form const& form,
                               device_limits const& device) {
  if (const templates::sweeper rows(form, /*may_split=*/true); rows.lines() != ir::lines::none) {
    return rows.product_launches(name, {p.block_rows, p.block_cols}, 1, device);
  }
  const launch product{
      name, {divide_up(form.size().m, p.block_rows), divide_up(form.size().n, p.block_cols), 1}};
  return templates::depth_split(p, form).launches(
      product, std::int64_t{p.block_rows} * p.block_cols, device);
}

}  // namespace atidlas
