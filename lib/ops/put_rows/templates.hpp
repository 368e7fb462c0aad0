#pragma once

#include <atidlas/templates.hpp>
#include <cstdint>
#include <string>

#include "ir/operators.hpp"

namespace atidlas::ops {

/// What a kernel of `put_rows` does. Its operands are the values and the indices. Its number is
/// what is added to a negative index, if that makes it one of a row.
struct put_variant {
  ir::op code;
  bool is_distinct;

  static put_variant of(kernel_form const& form);
  int number() const { return 2 * static_cast<int>(code) + (is_distinct ? 1 : 0); }
  bool replaces() const { return code == ir::op::cast; }
  bool combines_repeats() const { return !is_distinct && !replaces(); }
};

/// An expression for the index of `row`, as a `long`.
std::string index_of_row(kernel_form const& form, std::string const& row);

/// A block that puts `value`, by default the one at (row, j), at (i, j). No other work-item may
/// touch that.
std::string put_element(kernel_form const& form, std::string const& value = {});

detail::any_template scatter_template();
detail::any_template gather_rows_template();
detail::any_template cpu_scatter_template();

}  // namespace atidlas::ops
