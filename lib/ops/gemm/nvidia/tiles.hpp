#pragma once

#include <string>

#include "ops/gemm/tensor_core_product.hpp"
#include "ops/shared/checks.hpp"

// Both instructions leave a warp's sums in tiles of 16 by 8, with a pair of neighbours along the
// short side in each lane. That side must lie down the target's columns, so an instruction's first
// operand is B and its second is A.

namespace atidlas::ops::nvidia {

refusal check_run_width(int width);

/// Finishes and stores `sum[tiles_down][tiles_across][4]`, declared flat, which is the tile of
/// `lane`'s warp at (`warp_i`, `warp_j`). In split precision it first adds the like array `rest`.
std::string store_tiles(tensor_core_product const& product, int tiles_down, int tiles_across,
                        int width);

}  // namespace atidlas::ops::nvidia
