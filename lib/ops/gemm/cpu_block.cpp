#include "ops/gemm/cpu_block.hpp"

#include <fmt/core.h>

#include "codegen/addresses.hpp"
#include "codegen/values.hpp"
#include "core/element_types.hpp"
#include "ir/kernel.hpp"
#include "ops/gemm/structure.hpp"
#include "ops/generator.hpp"

namespace atidlas::ops::cpu_block {
namespace {

using codegen::known;
using codegen::source;
using codegen::type_name;

/// Asks for the memory that packing will read `prefetch` terms after `at`.
std::string look_ahead(parameters const& p, source const& input, position const& at) {
  return p.prefetch == 0 ? "" : input.prefetch(at);
}

/// Packs the whole tiles of an A whose columns are contiguous.
std::string copy_columns(parameters const& p, source const& a, element_type type) {
  const std::string i = fmt::format("i0 + tile * {} + r * {}", p.tile_rows, p.vector_width);
  return render(p, R"(
    for (int term = 0; term < depth; ++term) {
      for (int tile = 0; tile < rows / $tile_rows; ++tile) {
        #pragma unroll
        for (int r = 0; r < $tile_rows / $width; ++r) {
          $look_ahead
          packed_a[tile][term][r] = $load;
        }
      }
    })",
                {{"look_ahead", look_ahead(p, a, {i, codegen::plus("k0 + term", p.prefetch)})},
                 {"load", a.load({i, "k0 + term", p.vector_width}, type)}});
}

/// The same where its rows are. Squares of it are turned in registers.
std::string turn_rows(parameters const& p, source const& a, element_type type) {
  const int width = p.vector_width;
  std::string square;
  for (int l = 0; l < width; ++l) {
    square += look_ahead(p, a, {codegen::plus("i", l + width), "k0 + term"});
    square += fmt::format("const {} row{} = {};\n", type_name(type, width), l,
                          a.load({codegen::plus("i", l), "k0 + term", width, true}, type));
  }
  for (int l = 0; l < width; ++l) {
    square += fmt::format("packed_a[tile][{}][r] = {};\n", codegen::plus("term", l),
                          codegen::crosswise("row", type, l, width));
  }
  return render(p, R"(
    for (int row = 0; row < rows / $tile_rows * $tile_rows; row += $width) {
      const int tile = row / $tile_rows, r = row % $tile_rows / $width, in_squares = depth / $width * $width;
      const index_t i = i0 + row;
      for (int term = 0; term < in_squares; term += $width) {
        $square
      }
      for (int term = in_squares; term < depth; ++term) packed_a[tile][term][r] = $gather;
    })",
                {{"square", square}, {"gather", a.load({"i", "k0 + term", width}, type)}});
}

/// Copies terms [k0, k0 + depth) of the block's rows into `packed_a`, reading in memory order.
std::string pack_a(parameters const& p, source const& a, element_type type) {
  return render(
      p, R"(
    $whole_tiles
    for (int row = rows / $tile_rows * $tile_rows; row < tiles_down * $tile_rows; row += $width) {
      for (int term = 0; term < depth; ++term) {
        local $V* const place = &packed_a[tiles_down - 1][term][row % $tile_rows / $width];
        if (row < whole_rows) *place = $load_vector;
        else *place = $zero;
      }
    }
    for (int row = whole_rows; row < rows; ++row) {
      for (int term = 0; term < depth; ++term) {
        const $T read = $load_scalar;
        $pack_scalar
      }
    })",
      {{"whole_tiles", a.runs_across() ? turn_rows(p, a, type) : copy_columns(p, a, type)},
       {"T", type_name(type)},
       {"pack_scalar", codegen::store_lanes("packed_a[tiles_down - 1][term]", p.vector_width,
                                            fmt::format("row % {}", p.tile_rows), "read", type, 1)},
       {"V", type_name(type, p.vector_width)},
       {"zero", codegen::zero(type, p.vector_width)},
       {"load_vector", a.load({"i0 + row", "k0 + term", p.vector_width}, type)},
       {"load_scalar", a.load({"i0 + row", "k0 + term"}, type)}});
}

/// A transposed B would give a tile each term from another page, and one that is structured,
/// complex or of another type would be checked, taken apart or converted for each tile. So a panel
/// of it is packed too.
bool packs_b(kernel_form const& form) {
  ir::kernel const& k = kernel_of(form);
  ir::operand const& b = k.operands[factor_slot(k, 1)];
  return form.inputs()[1].runs_across() || b.view.type != form.type() ||
         core::is_complex(b.view.type) || codegen::needs_checks(b) || core::is_packed(b.view);
}

/// Copies the same terms of the panel from column `col` on into `packed_b`, reading in memory
/// order.
std::string pack_b(parameters const& p, source const& b, element_type type) {
  const std::string_view terms = "for (int term = 0; term < depth; ++term)";
  const std::string_view strips = "for (int s = 0; s < whole_strips; ++s)";
  const std::string j = fmt::format("j0 + col + s * {}", p.tile_cols);
  return render(
      p, R"(
    const int strips = min((cols - col + $tile_cols - 1) / $tile_cols, $panel_tiles);
    const int whole_strips = min((cols - col) / $tile_cols, $panel_tiles);
    $outer {
      $inner {
        $look_ahead
        $T read[$tile_cols];
        #pragma unroll
        for (int c = 0; c < $tile_cols; ++c) read[c] = $load;
        #pragma unroll
        for (int c = 0; c < $tile_cols; ++c) packed_b[s][term][c] = read[c];
      }
    }
    for (int s = whole_strips; s < strips; ++s) {
      for (int term = 0; term < depth; ++term) {
        for (int c = 0; c < $tile_cols; ++c) packed_b[s][term][c] = $load_clamped;
      }
    })",
      {{"outer", b.runs_across() ? terms : strips},
       {"inner", b.runs_across() ? strips : terms},
       {"T", type_name(type)},
       {"look_ahead",
        b.runs_across() ? look_ahead(p, b, {codegen::plus("k0 + term", p.prefetch), j}) : ""},
       {"load", b.load({"k0 + term", j + " + c"}, type)},
       {"load_clamped",
        b.load({"k0 + term", fmt::format("min({} + c, j0 + cols - 1)", j)}, type)}});
}

/// Defines `begin` and `end`, which are the K-tile's terms that can add to the tile, and goes on to
/// the next tile if this one has no use for the K-tile. The first K-tile starts every sum.
std::string narrow_to_tile(parameters const& p, kernel_form const& form) {
  ir::kernel const& k = kernel_of(form);
  const std::string i = fmt::format("i0 + tile * {}", p.tile_rows);
  const codegen::area tile{i, "j0 + col", codegen::plus(i, p.tile_rows - 1),
                           codegen::plus("j0 + col", p.tile_cols - 1)};
  const std::string text =
      fmt::format("if (!{}) continue;\n", k.visits_all() ? split_of(p, form).is_needed(tile)
                                                         : codegen::visited_band().touches(tile));
  if (!is_lopsided(k, 0) && !is_lopsided(k, 1)) return text + "const int begin = 0, end = depth;";
  const auto [first, end] = codegen::nonzero_terms(k, tile, {"k0", "k0 + depth"});
  return text + fmt::format(
                    "const int begin = {} - k0, end = {} - k0;\nif (begin >= end && k0 != k_begin) "
                    "continue;",
                    first, end);
}

/// Adds those terms to one tile of `sums`.
std::string multiply_tile(parameters const& p, kernel_form const& form) {
  return render(
      {p, form}, R"(
    $V sum[$tile_cols][$vectors];
    #pragma unroll
    for (int c = 0; c < $tile_cols; ++c) {
      #pragma unroll
      for (int r = 0; r < $vectors; ++r) sum[c][r] = $zero_vector;
    }
    #pragma unroll 4
    for (int term = begin; term < end; ++term) {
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
      {{"splat", codegen::splat("factor", form.type(), p.vector_width)},
       {"multiply_add",
        codegen::multiply_add("sum[c][r]", "packed_a[tile][term][r]", "b", form.type(),
                              /*fused=*/true)},
       {"add_kept", codegen::add_to("sum[c][r]", "(*kept)", form.type())},
       {"vectors", p.tile_rows / p.vector_width},
       {"load_b", packs_b(form)
                      ? fmt::format("packed_b[strip % {}][term][c]", p.panel_tiles)
                      : form.inputs()[1].load({"k0 + term", "min(j0 + col + c, n - 1)"})}});
}

}  // namespace

std::int64_t local_bytes(parameters const& p, kernel_form const& form) {
  const std::int64_t elements =
      std::int64_t{p.block_rows} * (p.block_depth + p.block_cols) +
      (packs_b(form) ? std::int64_t{p.panel_tiles} * p.tile_cols * p.block_depth : 0);
  return elements * core::info(form.type()).bytes;
}

std::string declarations(parameters const& p, kernel_form const& form) {
  const int vectors = p.block_rows / p.vector_width;
  const int tiles = p.block_rows / p.tile_rows;
  std::string text = fmt::format("local {0} packed_a[{1}][{2}][{3}];\nlocal {0} sums[{4}][{5}];\n",
                                 form.type_name(p.vector_width), tiles, p.block_depth,
                                 vectors / tiles, p.block_cols, vectors);
  if (!packs_b(form)) return text;
  return text + fmt::format("local {} packed_b[{}][{}][{}];", form.type_name(), p.panel_tiles,
                            p.block_depth, p.tile_cols);
}

std::string sum_vector(parameters const& p) {
  return fmt::format("sums[c][row / {}]", p.vector_width);
}

std::string sum_scalar(parameters const& p, kernel_form const& form) {
  return codegen::load_lane("sums[c]", p.vector_width, "row", form.type());
}

std::string multiply_block(parameters const& p, kernel_form const& form,
                           std::string_view use_strip) {
  ir::kernel const& k = kernel_of(form);
  const auto pack = [&](int side, codegen::area const& a, auto packer) {
    const int slot = factor_slot(k, side);
    return by_region(k, slot, a,
                     [&](known part) { return packer(p, source(k, slot, part), form.type()); });
  };
  const codegen::area block{"i0", "j0", "i0 + rows - 1", "j0 + cols - 1"};
  const std::string last_term = "k0 + depth - 1";
  const codegen::area panel{"k0", "j0 + col", last_term,
                            codegen::plus("j0 + col", p.panel_tiles * p.tile_cols - 1)};
  const std::string k_tiles =
      render(p, R"(
    // Even a product without terms takes one turn, which gives its zeros.
    for (index_t k0 = k_begin; k0 < k_end || k0 == k_begin; k0 += $block_depth) {
      const int depth = min(k_end - k0, (index_t)$block_depth);
      $pack_a
      for (int strip = 0, col = 0; col < cols; ++strip, col += $tile_cols) {
        $pack_b
        for (int tile = 0; tile < tiles_down; ++tile) {
          $narrow
          $multiply_tile
        }
        if (k0 + depth == k_end) {
          const int strip_end = min(col + $tile_cols, cols);
          $use_strip
        }
      }
    })",
             {{"pack_a", pack(0, {block.i, "k0", block.last_i, last_term}, pack_a)},
              {"pack_b", packs_b(form) ? fmt::format("if (strip % {} == 0) {{{}\n}}", p.panel_tiles,
                                                     pack(1, panel, pack_b))
                                       : ""},
              {"narrow", narrow_to_tile(p, form)},
              {"multiply_tile", multiply_tile(p, form)},
              {"use_strip", use_strip}});
  return within_terms(k, block, 1, k_tiles);
}

}  // namespace atidlas::ops::cpu_block
