#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "ir/kernel.hpp"
#include "ops/shared/checks.hpp"

// Matrix units read plain runs of their own type. A factor that is not such is first packed into
// the workspace, the same way round, and padded with zeros to whole strips of lines and terms. A
// "line" is a row of A or a column of B.
//
// Floats are packed as halves, which have tf32's 11 bits and multiply twice as fast. To make up for
// their range, each line is scaled by a power of two that brings its largest element to 2^14. In
// split precision a second half holds 2^11 times what the first rounded away, and the two parts
// alternate in runs of 16 terms. A strip with a line that halves cannot hold gets scales of zero.

namespace atidlas::ops {

class staging {
 public:
  static constexpr int strip = 64;
  /// The most work-groups that share the terms of a strip, as it is measured and packed.
  static constexpr int most_chunks = 32;

  struct factor {
    std::string_view name;    ///< "a" or "b".
    std::string_view extent;  ///< "m" or "n".
    int slot;
    bool along_terms;  ///< A line's terms are contiguous, and not a term's lines.
    bool is_packed;
    bool is_aligned;  ///< As the units read it.
  };

  explicit staging(ir::kernel const& k);

  /// Why matrix units cannot take the product.
  refusal why_unsuited() const;

  ir::kernel const& kernel() const { return *k_; }
  std::array<factor, 2> const& factors() const { return factors_; }
  /// What the units read.
  element_type type() const { return type_; }
  bool is_scaled() const { return is_scaled_; }
  /// The values that stand for one element.
  int parts() const { return is_scaled_ && k_->exactness == precision::split ? 2 : 1; }

  /// Those of both factors that are packed.
  std::int64_t strips() const;
  /// For each matrix of a batch.
  std::int64_t workspace_bytes() const;
  /// Whether the packed factors would not fit a buffer, or would dwarf the operands: as those of a
  /// narrow band do, or of a batch of tiny matrices, or of a few very long lines.
  bool is_wasteful(device_limits const& device) const;
  /// Defines, from `workspace` on, the pointers `factor_a` and `factor_b`, the distances `pitch_a`
  /// and `pitch_b` between their runs, and `lines_a`, `lines_b` and `terms`, which are padded. With
  /// scaling there are `scales`, for A's lines and then B's. It leaves `workspace` past those of
  /// the whole batch.
  std::string prologue() const;

 private:
  std::string place(factor const& f) const;

  ir::kernel const* k_;
  element_type type_;
  bool is_scaled_;
  std::array<factor, 2> factors_{};
};

}  // namespace atidlas::ops
