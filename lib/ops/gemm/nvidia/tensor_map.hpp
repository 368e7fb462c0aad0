#pragma once

#include <string>
#include <string_view>

#include "ops/gemm/staging.hpp"

// One factor's way through `gemm_wgmma`. TMA writes a K-tile as runs of 128 bytes, whose
// pieces it swizzles, and fills what lies past an edge with zeros. If it is lines that are
// contiguous, a K-tile is a square of them for each 64.

namespace atidlas::ops::nvidia {

inline constexpr int run_elements = 64;
inline constexpr int run_bytes = 128;
inline constexpr int square_bytes = run_elements * run_bytes;
inline constexpr int swizzle_period = 8 * run_bytes;
inline constexpr int map_bytes = 128;

/// Has a warp write the engine's description of a factor to the global address `map_a` or `map_b`.
/// The CUDA driver would do that on the host. `draft` is the local address of `map_bytes` to spare.
std::string describe_factor(staging const& staged, staging::factor const& f, int lines,
                            std::string_view draft);

/// Orders `lines` from `first_line` on, of the K-tile at `k0`, to the local address `to`. Their
/// bytes are counted at `barrier`.
std::string order_k_tile(staging const& staged, staging::factor const& f, int lines,
                         std::string_view first_line, std::string_view to,
                         std::string_view barrier);

/// An instruction's operand, `offset` bytes past the local address `at`. If it is lines that are
/// contiguous, each 64 are `between_squares` bytes after the last.
std::string swizzled_operand(std::string_view at, int offset, int between_squares);

/// The same for step `step`, of 16 terms, of the lines at the local address `at`.
std::string k_tile_operand(staging::factor const& f, std::string_view at, int step);

}  // namespace atidlas::ops::nvidia
