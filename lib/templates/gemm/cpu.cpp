#include <fmt/core.h>

#include <algorithm>
#include <atidlas/templates/gemm.hpp>

#include "codegen/render.hpp"
#include "codegen/values.hpp"
#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "templates/checks.hpp"
#include "templates/gemm/split.hpp"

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
        ((local $T*)packed_a[tiles_down - 1][term])[row % $tile_rows] = $load_scalar;
      }
    })",
      {{"outer", render(a.runs_across() ? tiles : terms, {{"tile_rows", p.tile_rows}})},
       {"inner", render(a.runs_across() ? terms : tiles, {{"tile_rows", p.tile_rows}})},
       {"width", p.vector_width},
       {"tile_rows", p.tile_rows},
       {"T", type_name(a.type())},
       {"look_ahead",
        a.runs_across() ? "" : look_ahead(p, a, {i, codegen::plus("k0 + term", p.prefetch)})},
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
      for (int r = 0; r < $vectors; ++r) sum[c][r] = 0;
    }
    #pragma unroll 4
    for (int term = 0; term < depth; ++term) {
      #pragma unroll
      for (int c = 0; c < $tile_cols; ++c) {
        const $V b = $load_b;
        #pragma unroll
        for (int r = 0; r < $vectors; ++r) sum[c][r] = fma(packed_a[tile][term][r], b, sum[c][r]);
      }
    }
    #pragma unroll
    for (int c = 0; c < $tile_cols; ++c) {
      #pragma unroll
      for (int r = 0; r < $vectors; ++r) {
        local $V* const kept = &sums[col + c][tile * $vectors + r];
        *kept = k0 == k_begin ? sum[c][r] : *kept + sum[c][r];
      }
    })",
      {{"V", type_name(b.type(), p.vector_width)},
       {"tile_cols", p.tile_cols},
       {"vectors", p.tile_rows / p.vector_width},
       {"load_b", b.runs_across() ? fmt::format("packed_b[strip % {}][term][c]", p.panel_tiles)
                                  : b.load({"k0 + term", "min(j0 + col + c, n - 1)"})}});
}

/// Runs the epilogue on a finished strip, while it is still in the cache.
std::string store_strip(parameters const& p, kernel_form const& form) {
  const templates::depth_split split(p);
  const std::string scalar = fmt::format("((local {}*)sums[c])[row]", type_name(form.type()));
  return render(R"(
    for (int c = col; c < min(col + $tile_cols, cols); ++c) {
      for (int row = 0; row < whole_rows; row += $width) $store_vector
      for (int row = whole_rows; row < rows; ++row) $store_scalar
    })",
                {{"tile_cols", p.tile_cols},
                 {"width", p.vector_width},
                 {"store_vector", split.store(form, {"i0 + row", "j0 + c", p.vector_width},
                                              fmt::format("sums[c][row / {}]", p.vector_width))},
                 {"store_scalar", split.store(form, {"i0 + row", "j0 + c"}, scalar)}});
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
  const templates::depth_split split(p);
  const std::vector<accessor> inputs = form.inputs();
  return render(
      R"(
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
      const index_t most_rows = share(m, get_num_groups(0), $tile_rows);
      const index_t most_cols = share(n, get_num_groups(1), $tile_cols);
      const index_t i0 = get_group_id(0) * most_rows, j0 = get_group_id(1) * most_cols;
      const int rows = min(most_rows, m - i0), cols = min(most_cols, n - j0);
      if (rows <= 0 || cols <= 0) return;
      const int whole_rows = rows / $width * $width;
      const int tiles_down = (rows + $tile_rows - 1) / $tile_rows;
      // Even a product without terms takes one turn, which stores its zeros.
      for (index_t k0 = k_begin; k0 < k_end || k0 == k_begin; k0 += $block_depth) {
        const int depth = min(k_end - k0, (index_t)$block_depth);
        $pack_a
        for (int strip = 0, col = 0; col < cols; ++strip, col += $tile_cols) {
          $pack_b
          for (int tile = 0; tile < tiles_down; ++tile) {
            $multiply_tile
          }
          if (k0 + depth == k_end) {
            $store_strip
          }
        }
      }
    }
    $finishing_kernel)",
      {{"arguments", split.arguments(form)},
       {"prologue", split.prologue(form)},
       {"V", type_name(form.type(), p.vector_width)},
       {"width", p.vector_width},
       {"block_rows", p.block_rows},
       {"block_cols", p.block_cols},
       {"block_depth", p.block_depth},
       {"tile_rows", p.tile_rows},
       {"tile_cols", p.tile_cols},
       {"pack_a", pack_a(p, inputs[0])},
       {"packed_b", inputs[1].runs_across()
                        ? fmt::format("local {} packed_b[{}][{}][{}];", type_name(form.type()),
                                      p.panel_tiles, p.block_depth, p.tile_cols)
                        : ""},
       {"pack_b", pack_b(p, inputs[1])},
       {"multiply_tile", multiply_tile(p, inputs[1])},
       {"store_strip", store_strip(p, form)},
       {"finishing_kernel", split.finishing_kernel(form, 1)}});
}

launch_plan gemm_cpu::launches(parameters const& p, kernel_form const& form,
                               device_limits const& device) {
  const launch product{
      name, {divide_up(form.size().m, p.block_rows), divide_up(form.size().n, p.block_cols), 1}};
  return templates::depth_split(p).launches(product, std::int64_t{p.block_rows} * p.block_cols,
                                            form, device);
}

}  // namespace atidlas
