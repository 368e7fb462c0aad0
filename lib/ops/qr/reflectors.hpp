#pragma once

#include <cstdint>

#include "ir/composite.hpp"

namespace atidlas::ops {

/// Householder's factorization of a batch, in a plan's temporaries.
class reflectors {
 public:
  /// Factors a copy of `a`, in `type`.
  reflectors(ir::composer& out, element_type type, core::view const& a);

  /// Its first `rows`, with the zeros.
  core::view r(std::int64_t rows) const;

  /// Multiplies `c` by Q. It is zero below its top square, which may be known to be the identity.
  void apply_q(core::view const& c, bool is_identity) const;

 private:
  core::view v(std::int64_t first, std::int64_t width) const;
  core::view t(std::int64_t first, std::int64_t width) const;
  core::view product(core::view const& a, core::view const& b) const;
  void factor(std::int64_t first, std::int64_t width, bool is_block);
  void reflect(std::int64_t first, std::int64_t width, std::int64_t end);

  ir::composer* out_;
  core::view a_;
  core::view v_;
  core::view t_;  ///< That of each block, side by side.
};

}  // namespace atidlas::ops
