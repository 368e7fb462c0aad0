#pragma once

#include <cstdint>

namespace atidlas {

/// The type of an array's elements or of an expression's values, as a run-time value.
enum class element_type : std::uint8_t { boolean, i32, i64, f32, f64 };

/// Which elements of a matrix are neighbours in memory: a column's, or a row's.
enum class layout : std::uint8_t { column_major, row_major };

/// The extents of a matrix. A vector is one column.
struct shape {
  std::int64_t rows = 0;
  std::int64_t cols = 0;

  friend bool operator==(shape const&, shape const&) = default;
};

/// The extents of a kernel's work: the result is `m` by `n`. `k` is the depth of a product, and 0
/// without one.
struct problem_size {
  std::int64_t m = 0;
  std::int64_t n = 0;
  std::int64_t k = 0;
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

}  // namespace atidlas
