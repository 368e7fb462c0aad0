#pragma once

#include <cstdint>
#include <vector>

#include "ir/composite.hpp"
#include "ops/shared/spectrum.hpp"

namespace atidlas::ops {

/// Householder's reduction of a batch of square matrices, in a plan's temporaries: A is a power of
/// two times Q₀ B Q₁ᴴ, where B is condensed. If that is tridiagonal, Q₁ is Q₀.
class condensed_matrix {
 public:
  /// Reduces a copy of `a`, in `type`.
  condensed_matrix(ir::composer& out, condensed kind, element_type type, core::view const& a);

  core::view const& diagonals() const { return diagonals_; }
  /// `target` becomes A's values, from a column of B's.
  void restore_scale(core::view const& target, core::view const& values) const;
  /// Multiplies `c` by Q₀ or Q₁.
  void apply_q(int side, core::view const& c) const;

 private:
  core::view trailing(int side, std::int64_t first) const;
  core::view factor(int side, std::int64_t first, std::int64_t width) const;
  std::int64_t reduce_panel(std::int64_t first) const;

  ir::composer* out_;
  condensed kind_;
  std::int64_t n_;
  std::vector<core::view> sides_;
  core::view heads_;
  core::view diagonals_;
  core::view exponents_;
};

}  // namespace atidlas::ops
