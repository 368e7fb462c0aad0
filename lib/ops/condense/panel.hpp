#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/arithmetic.hpp"
#include "ops/descriptor.hpp"

// The kernel finds the reflectors whose first elements, their *heads*, are in a few rows. As in
// LAPACK it leaves the rest of the matrix as it was, and gathers what they do to it: the matrix is
// by then A - F₀ F₁ᴴ, where each *factor* has two columns for every row.
//
// A bidiagonal form takes turns between two *sides*, A and Aᴴ, and keeps both. So every product
// runs down columns. A tridiagonal form has one side, and then F₁ alone.
//
// The target has a row for each head. For each side it has a column of 1 / tau, and after those a
// column of the heads as they were found. The operands are the sides, and the diagonals. The
// numbers are the first row, how many there are, and the padded side.

namespace atidlas::ops {

/// The columns of a side. They start as zeros, but for the matrix.
struct side_layout {
  static constexpr std::int64_t most_rows = 32;    ///< Of one kernel.
  static constexpr std::int64_t most_bundled = 4;  ///< Columns that are multiplied at once.

  /// A reflector replaces the column before its head's, so the first has one to itself.
  static constexpr std::int64_t matrix = 1;

  explicit side_layout(std::int64_t n)
      : padded(n > 16 ? core::round_up(n, 16)
                      : std::max(most_bundled, static_cast<std::int64_t>(
                                                   std::bit_ceil(static_cast<std::uint64_t>(n))))),
        factor_columns(2 * std::min(n, most_rows)) {}

  /// The two columns before it take turns to hold the one that is reflected, below its head.
  std::int64_t factor() const { return matrix + padded + 2; }
  std::int64_t columns() const {
    return matrix + padded + core::round_up(2 + factor_columns, most_bundled);
  }
  /// Columns that are a large power of two apart would compete for a cache's sets.
  std::int64_t pitch() const { return padded % 256 == 0 ? padded + 16 : padded; }

  std::int64_t padded;  ///< The matrix's side, in whole vectors.
  std::int64_t factor_columns;
};

any_template condense_template();

}  // namespace atidlas::ops
