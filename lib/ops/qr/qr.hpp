#pragma once

#include <cstdint>
#include <optional>

#include "ir/composite.hpp"

namespace atidlas::ops {

/// Which factors of an m by n matrix `qr` gives, where k is the lesser of those.
enum class qr_mode : std::uint8_t {
  thin,      ///< Q of m by k, and R of k by n.
  complete,  ///< Q of m by m, and R of m by n.
  r_alone,
};

/// Its attributes' mode is a `qr_mode`. The operand has elements.
extern const ir::composite qr;

/// Its decomposition.
void factor_qr(ir::composer& out, core::view const& a, std::optional<core::view> const& q,
               core::view const& r);

}  // namespace atidlas::ops
