#pragma once

#include <atidlas/templates/kernel_form.hpp>
#include <string>
#include <string_view>

#include "ir/kernel.hpp"

// The only text that knows how a view maps (i, j) to memory. Operand `s` is the pointer `xs`.

namespace atidlas::codegen {

/// How many contiguous elements of an operand one aligned access moves; 1 if it is not aligned.
int alignment_of(ir::operand const& o);

/// An expression for an operand's elements at `at`, in the operand's own type.
std::string load(ir::kernel const& k, int slot, position const& at);

/// A statement that hints at a coming load. It does nothing but on CPUs.
std::string prefetch(ir::kernel const& k, int slot, position const& at);

/// Statements that write the variable `value` to the target's elements at `at`.
std::string store(ir::kernel const& k, position const& at, std::string_view value);

}  // namespace atidlas::codegen
