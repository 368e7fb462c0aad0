#pragma once

#include <atidlas/templates/kernel_form.hpp>
#include <cstdint>
#include <string>
#include <string_view>

#include "ir/kernel.hpp"

// What the templates of composites ask of their kernel, beyond what a `kernel_form` tells.

namespace atidlas::ops {

int variant_of(kernel_form const& form);

/// One of the numbers that an update was given, and the same as OpenCL C.
std::int64_t number_of(kernel_form const& form, int which);
std::string number_text(int which);

/// A plain array, whose elements a kernel moves as memory has them.
class raw_array {
 public:
  static raw_array target(kernel_form const& form);
  static raw_array operand(kernel_form const& form, int which);

  element_type type() const { return operand_->view.type; }
  /// Of one element, in OpenCL C.
  std::string_view type_name() const;
  /// An lvalue.
  std::string at(std::string_view i, std::string_view j) const;

 private:
  raw_array(ir::kernel const& k, int slot) : operand_(&k.operands[slot]), slot_(slot) {}

  ir::operand const* operand_;
  int slot_;
};

/// A block that sets `variable` to a call's last operand at `at`, computing it if it was fused.
std::string compute_operand(kernel_form const& form, position const& at, element_type type,
                            std::string_view variable);

/// Whether most of the arrays have the elements of a row side by side, and not those of a column.
bool mostly_runs_across(kernel_form const& form);

}  // namespace atidlas::ops
