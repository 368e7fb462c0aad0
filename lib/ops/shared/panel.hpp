#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/window.hpp"
#include "ir/composite.hpp"
#include "ops/descriptor.hpp"

// What the kernels at the bottom of the factorizations share. Each takes a *panel*: a few columns,
// from the diagonal down, of every matrix in a batch. Where pivots can fail, its first operand is
// the status, and its first number counts the columns before it. No statement calls them, so their
// parameters are not public.

namespace atidlas::ops {

inline constexpr int widest_panel = 256;

/// A factorization's last result has an integer for each matrix. That is 0 if all went well, and
/// otherwise the first pivot that failed, counted from 1, and negated if it is NaN.
ir::array_type status_type(core::per_axis const& matrices);

/// Defines `before`, the number of those columns, and `failure`.
std::string begin_panel();
/// Notes in `failure` whether the pivot of column `step` failed. It did unless `size` is positive.
std::string check_pivot(std::string_view size);
/// For one work-item of each matrix to run last.
std::string store_status(kernel_form const& form);

/// Defines `scaled(value, factor)`, for a factor that is real.
std::string define_scaled(element_type type);

/// The target, for CPUs: loads and stores of vectors that start at any row.
class unaligned_panel {
 public:
  explicit unaligned_panel(kernel_form const& form);

  std::string load(position const& at) const;
  std::string store(position const& at, std::string_view value) const;
  /// Runs `body(width)` for rows `i` to `i + width`, from the last up to those below `step`. The
  /// vectors are as wide as fit, and are the same ones from step to step.
  static std::string for_rows_below(int widest, std::function<std::string(int)> const& body);

 private:
  ir::kernel k_;
};

/// More than one panel takes several more kernels, which other checks cover for each type.
inline std::vector<selftest> panel_selftests() {
  return {{{{43, 43}}, {element_type::f32}}, {{{7, 7}}, {element_type::f64, element_type::c64}}};
}

}  // namespace atidlas::ops
