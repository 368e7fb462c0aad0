#pragma once

#include <cstdint>

namespace atidlas {

/// The type of an array's elements or of an expression's values, as a run-time value. The number
/// counts all its bits, so `c64` is a pair of floats.
enum class element_type : std::uint8_t {
  // clang-format off
  boolean, i8, u8, i16, u16, i32, i64, u32, u64, f16, bf16, f32, f64, c64, c128
  // clang-format on
};

/// Which elements of a matrix are neighbours in memory: a column's, or a row's.
enum class layout : std::uint8_t { column_major, row_major };

/// How exactly products of floats must be computed. All but `ieee` allow matrix units.
enum class precision : std::uint8_t {
  ieee,
  split,  ///< Each factor keeps 22 bits, and is multiplied in two parts.
  tf32,   ///< Each factor keeps 11 bits.
};

/// The extents of a matrix, or of each in a batch. A vector is one column.
struct shape {
  std::int64_t rows = 0;
  std::int64_t cols = 0;
  std::int64_t batches = 1;

  friend bool operator==(shape const&, shape const&) = default;
};

/// The extents of a kernel's work: the result is `m` by `n`. `k` is the depth of a product, and 0
/// without one.
struct problem_size {
  std::int64_t m = 0;
  std::int64_t n = 0;
  std::int64_t k = 0;

  friend bool operator==(problem_size const&, problem_size const&) = default;
};

/// The indices `begin`, `begin + step`, ... that come before `end`. `step` may be negative.
struct range {
  constexpr range(std::int64_t first, std::int64_t stop, std::int64_t increment = 1)
      : begin(first), end(stop), step(increment) {}

  std::int64_t begin;
  std::int64_t end;
  std::int64_t step;
};

/// The type of `all`.
struct all_t {
  explicit all_t() = default;
};

/// Every index of a dimension.
inline constexpr all_t all{};

/// The type of `per_row`.
struct per_row_t {
  explicit per_row_t() = default;
};

/// The type of `per_col`.
struct per_col_t {
  explicit per_col_t() = default;
};

/// Asks a reduction for one result from each row.
inline constexpr per_row_t per_row{};
/// Asks a reduction for one result from each column.
inline constexpr per_col_t per_col{};

}  // namespace atidlas
