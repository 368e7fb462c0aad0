#pragma once

#include <atidlas/templates/gemm.hpp>
#include <atidlas/templates/kernel_form.hpp>
#include <cstdint>
#include <string>
#include <string_view>

#include "ops/gemm/split.hpp"

// One work-item computes a block of the result, `block_depth` terms at a time. The block's share of
// A is packed so that a tile reads it in order, and stays in the second-level cache; a strip of B,
// one tile wide, stays in the first. Sums are kept in local memory, since the epilogue may need the
// target's old values. Past an edge, rows are zeros and columns repeat the last one. Neither is
// stored, so the inner loop checks no bounds.

namespace atidlas::ops::cpu_block {

using parameters = gemm_cpu::parameters;

inline depth_split split_of(parameters const& p, kernel_form const& form) {
  return {p, form, depth_split::grid::box};
}

std::int64_t local_bytes(parameters const& p, kernel_form const& form);
/// Of the local memory that `multiply_block` needs.
std::string declarations(parameters const& p, kernel_form const& form);

/// Computes the `rows` by `cols` block at (i0, j0), and runs `use_strip` on each finished strip,
/// the columns from `col` to `strip_end`, while it is still in the cache.
std::string multiply_block(parameters const& p, kernel_form const& form,
                           std::string_view use_strip);

/// The finished vector, and element, at (row, c) of the block.
std::string sum_vector(parameters const& p);
std::string sum_scalar(parameters const& p, kernel_form const& form);

}  // namespace atidlas::ops::cpu_block
