#include "templates/gemm/gpu_block.hpp"

#include <fmt/core.h>

#include <array>

#include "codegen/render.hpp"
#include "codegen/values.hpp"
#include "templates/gemm/loader.hpp"
#include "templates/gemm/structure.hpp"

namespace atidlas::templates::gpu_block {
namespace {

using codegen::render;
using codegen::type_name;

std::array<slab_loader, 2> loaders(parameters const& p, kernel_form const& form) {
  return {slab_loader(slab_loader::side::a, form, p, items(p)),
          slab_loader(slab_loader::side::b, form, p, items(p))};
}

/// Reads this item's factors of `term` into `next_a` and `next_b`.
std::string read_term(parameters const& p) {
  return render(R"(
    #pragma unroll
    for (int r = 0; r < $vectors_down; ++r) next_a[r] = slab_a[current][term][r * $items_down + item_row];
    #pragma unroll
    for (int c = 0; c < $vectors_across; ++c) next_b[c] = slab_b[current][term][c * $items_across + item_col];)",
                {{"vectors_down", p.tile_rows / p.vector_width},
                 {"vectors_across", p.tile_cols / p.vector_width},
                 {"items_down", items_down(p)},
                 {"items_across", items_across(p)}});
}

/// Adds the term that was read last to the sums, and meanwhile runs `read_next`.
std::string multiply_term(parameters const& p, element_type type, std::string_view read_next) {
  const int width = p.vector_width;
  std::string products;
  for (int l = 0; l < width; ++l) {
    products += codegen::multiply_add(fmt::format("sum[c][{}][r]", l), "a[r]",
                                      codegen::lane("b[c]", type, l, width), type);
  }
  return render(R"(
    $V a[$vectors_down], b[$vectors_across];
    #pragma unroll
    for (int r = 0; r < $vectors_down; ++r) a[r] = next_a[r];
    #pragma unroll
    for (int c = 0; c < $vectors_across; ++c) b[c] = next_b[c];
    $read_next
    #pragma unroll
    for (int c = 0; c < $vectors_across; ++c) {
      #pragma unroll
      for (int r = 0; r < $vectors_down; ++r) {
        $products
      }
    })",
                {{"V", type_name(type, width)},
                 {"vectors_down", p.tile_rows / width},
                 {"vectors_across", p.tile_cols / width},
                 {"read_next", read_next},
                 {"products", products}});
}

}  // namespace

std::int64_t local_bytes(parameters const& p, kernel_form const& form) {
  const auto [a, b] = loaders(p, form);
  return a.local_bytes() + b.local_bytes();
}

std::string declarations(parameters const& p, kernel_form const& form) {
  const auto [a, b] = loaders(p, form);
  return a.declarations() + b.declarations();
}

std::string multiply_block(parameters const& p, kernel_form const& form) {
  const auto [a, b] = loaders(p, form);
  const codegen::area block{"i0", "j0", codegen::plus("i0", p.block_rows - 1),
                            codegen::plus("j0", p.block_cols - 1)};
  const std::string slabs = render(R"(
    // Only the last slab can be ragged. Going first keeps its check out of the loop.
    const index_t k_last = k_begin + max(k_end - k_begin - 1, (index_t)0) / $depth * $depth;
    index_t k0 = k_last;
    $fetch_ragged
    int current = 0;
    #pragma unroll $slab_unroll
    for (k0 = k_begin; k0 <= k_last; k0 += $depth) {
      $stash
      if (k0 < k_last) {
        $fetch
      }
      barrier(CLK_LOCAL_MEM_FENCE);
      #pragma unroll
      for (int term = 0; term < $depth; ++term) {
        $multiply
      }
      current ^= 1;
    })",
                                   {{"depth", p.block_depth},
                                    {"fetch_ragged", a.fetch(true) + b.fetch(true)},
                                    {"fetch", a.fetch(false) + b.fetch(false)},
                                    {"slab_unroll", p.slab_unroll},
                                    {"stash", a.stash() + b.stash()},
                                    {"multiply", multiply_term(p, form.type(), read_term(p))}});
  return render(R"(
    $V sum[$vectors_across][$width][$vectors_down] = {{{0}}};
    $V next_a[$vectors_down] = {0}, next_b[$vectors_across] = {0};
    $slabs
    $multiply_last)",
                {{"V", form.type_name(p.vector_width)},
                 {"width", p.vector_width},
                 {"vectors_down", p.tile_rows / p.vector_width},
                 {"vectors_across", p.tile_cols / p.vector_width},
                 {"slabs", within_terms(kernel_of(form), block, p.block_depth, slabs)},
                 {"multiply_last", multiply_term(p, form.type(), "")}});
}

std::string down_column(parameters const& p, std::string_view body) {
  return render(R"(
    #pragma unroll
    for (int r = 0; r < $vectors_down; ++r) {
      const index_t i = i0 + (r * $items_down + item_row) * $width;
      const index_t j = j0 + (c * $items_across + item_col) * $width + l;
      $body
    })",
                {{"vectors_down", p.tile_rows / p.vector_width},
                 {"items_down", items_down(p)},
                 {"items_across", items_across(p)},
                 {"width", p.vector_width},
                 {"body", body}});
}

std::string for_each_vector(parameters const& p, std::string_view body) {
  return render(R"(
    #pragma unroll
    for (int c = 0; c < $vectors_across; ++c) {
      #pragma unroll
      for (int l = 0; l < $width; ++l) {
        $column
      }
    })",
                {{"vectors_across", p.tile_cols / p.vector_width},
                 {"width", p.vector_width},
                 {"column", down_column(p, body)}});
}

}  // namespace atidlas::templates::gpu_block
