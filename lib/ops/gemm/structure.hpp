#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "codegen/bands.hpp"
#include "codegen/memory.hpp"
#include "ir/kernel.hpp"

// Which blocks and terms the variants of gemm take, and in what order. Most of it is about
// structured factors, and for plain ones comes to nothing.

namespace atidlas::ops {

/// The slot of a product's left factor, 0, or of its right, 1.
inline int factor_slot(ir::kernel const& k, int side) { return k.code[k.core].inputs.at(side); }

/// Whether a factor is a triangle or a band, so that some sums are shorter than others.
bool is_lopsided(ir::kernel const& k, int side);

/// Whether the result is a band so narrow that a launch of all its blocks would be mostly idle
/// ones, or too many to count.
bool is_too_sparse_for_blocks(ir::kernel const& k);

/// Defines `blocks_down` and `blocks_across`.
std::string count_blocks(shape block);
/// Then defines `i0` and `j0` for the block with this index. Blocks are numbered across a panel,
/// and then down it, from the column `left` on.
std::string locate_block(ir::kernel const& k, shape block, int panel, std::string_view index,
                         std::string_view left = "0");
/// The block at (i0, j0).
codegen::area block_at_origin(shape block);

/// Runs `body` with `k_begin` and `k_end` narrowed to the terms that can add to an area of the
/// result, in whole K-tiles of `depth`. An area that is not visited has none.
std::string within_terms(ir::kernel const& k, codegen::area const& result, int depth,
                         std::string_view body);

/// Runs what `read` makes of the most that is known of an area of a factor. So only the areas on an
/// edge of its band pay for checks.
std::string by_region(ir::kernel const& k, int slot, codegen::area const& a,
                      std::function<std::string(codegen::known)> const& read);

}  // namespace atidlas::ops
