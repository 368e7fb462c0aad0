#pragma once

#include <atidlas/templates/gemm_nvidia.hpp>
#include <string>
#include <string_view>

#include "ops/gemm/staging.hpp"

namespace atidlas::ops::nvidia {

/// One factor's way through `gemm_mma`: from global memory to a stage of local memory, without
/// passing through registers, and from there to a warp's fragments.
///
/// A K-tile lies in local memory as it did in global, but the pieces of each 128 bytes are swizzled
/// to spread over the banks. Padding would do that too, and halve the speed of the copies. What
/// lies past an edge is filled with zeros.
class warp_operand {
 public:
  /// `offset` is its place in a stage, in bytes.
  warp_operand(staging const& staged, int side, gemm_mma::parameters const& p, int items,
               int offset);

  int bytes() const { return runs_ * run_bytes(); }

  /// What the text of the others relies on.
  static constexpr std::string_view definitions =
      "#define joined(own, step) ((own ^ ((step) & 127)) + ((step) & ~127))";

  /// Defines what the others need, once `k_begin` and `k_end` are the block's.
  std::string start() const;
  /// Starts the copy of the next K-tile to the stage at `writing`.
  std::string fetch() const;
  /// Declares `array[tile / 16][4]`, with a step's terms from `term` on in the stage at `reading`.
  std::string load_fragments(std::string_view array, int term) const;

 private:
  std::string with_names(std::string_view pattern) const;
  int run_bytes() const { return pieces_ * width_ * element_bytes_; }
  /// In bytes, from the K-tile's start.
  std::string swizzled(std::string const& line, std::string const& term) const;

  staging const* staged_;
  staging::factor factor_;
  bool is_a_;
  int items_;
  int offset_;
  int tile_;
  int depth_;
  int element_bytes_;
  int width_;   ///< Of a piece, which is one copy.
  int pieces_;  ///< In a run.
  int runs_;
};

}  // namespace atidlas::ops::nvidia
