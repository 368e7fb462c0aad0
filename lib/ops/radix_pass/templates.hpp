#pragma once

#include <atidlas/templates.hpp>
#include <string>

#include "ops/shared/operands.hpp"
#include "ops/sort/templates.hpp"
#include "ops/vocabulary.hpp"

// A pass sorts each column, stably, by one *digit*: a byte of the keys. It cuts the column into
// slices, and counts the digits in each. That tells each slice where its elements go.

namespace atidlas::ops {

inline constexpr int digit_bits = 8;
inline constexpr int digit_values = 1 << digit_bits;

/// The arrays of a pass, which are as those of a whole sort.
class pass_operands {
 public:
  explicit pass_operands(kernel_form const& form) : form_(form) {}

  bool has_payload() const { return yields_of(form_) != sort_yields::elements; }
  raw_array elements() const { return raw_array::operand(form_, elements_operand(form_)); }
  raw_array payload() const { return raw_array::operand(form_, elements_operand(form_) + 1); }

  /// Adds `$digits`, which defines `digit_of(raw)`. At (i, j) are an `$element` and its `$payload`,
  /// of the type `$P`. At (to, j), `$put_element` stores `element`, and `$moved_payload` is an
  /// lvalue.
  vocabulary with_names(vocabulary words) const;

 private:
  kernel_form form_;
};

detail::any_template tiled_pass_template();
detail::any_template cpu_pass_template();

}  // namespace atidlas::ops
