#pragma once

#include <atidlas/templates/gemm.hpp>
#include <cstdint>
#include <string>
#include <string_view>

#include "codegen/memory.hpp"
#include "ir/kernel.hpp"

namespace atidlas::ops {

/// Moves one operand's share of a block from global memory, through registers, into local memory.
///
/// A and B are treated alike. A "line" is a row of A or a column of B, and a "K-tile" is
/// `block_depth` terms of each of the block's lines. In local memory a K-tile is indexed by term
/// and then by line, whichever way it lay. Lines past the edge repeat the last one, whose results
/// are never stored, so only a K-tile of fewer terms needs a check.
///
/// A K-tile of a structured operand is read as a plain one is, turned if it lies in the mirror
/// image. Only those on an edge of the band are checked element by element.
class k_tile_loader {
 public:
  enum class side { a, b };

  k_tile_loader(side which, kernel_form const& form, gemm::parameters const& p, int items);

  std::int64_t local_bytes() const;

  /// Declares `k_tile_a[2][term][line / vector_width]` or `k_tile_b`, and the registers.
  std::string declarations() const;
  /// Reads the K-tile at `k0` into the registers. If `ragged`, terms from `k_end` on read as zero.
  /// They are as memory had them: converting one here would wait for its load.
  std::string fetch(bool ragged) const;
  /// Writes the registers to the `current` half of the local memory.
  std::string stash() const;

 private:
  /// Runs `body` for each piece of the K-tile that is this item's, with `line` and `term` defined.
  std::string for_each_piece(codegen::known part, std::string_view body) const;
  std::string fetch(codegen::known part, bool ragged) const;
  std::string stash(codegen::known part) const;
  codegen::source source(codegen::known part) const { return {*kernel_, slot_, part}; }
  /// Whether a line's terms are contiguous, so that the K-tile is transposed on the way.
  bool along_terms(codegen::known part) const { return source(part).runs_across() == is_a_; }
  int pieces() const { return lines_ * depth_ / width_; }
  int turns() const { return (pieces() + items_ - 1) / items_; }
  int pitch() const;
  std::string raw_type() const;

  bool is_a_;
  std::string_view name_;
  ir::kernel const* kernel_;
  int slot_;
  accessor input_;
  bool mirrored_;
  int lines_;
  int depth_;
  int fetch_depth_;
  int items_;
  int k_tile_width_;  ///< Of the vectors in local memory.
  int width_;         ///< Of a piece, which is one global load.
};

}  // namespace atidlas::ops
