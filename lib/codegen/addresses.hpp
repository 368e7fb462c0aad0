#pragma once

#include <atidlas/templates/kernel_form.hpp>
#include <string>

#include "ir/kernel.hpp"

// The only text that knows how a view maps (i, j) to memory. Operand `s` is the pointer `xs`;
// for an index in a batch, that is where its matrix starts.

namespace atidlas::codegen {

/// Relative to the view's offset, which the prologue has added to the pointer.
std::string address(ir::operand const& o, int slot, position const& at);

/// Whether an operand has elements that are not simply at their address.
bool needs_checks(ir::operand const& o);

/// An expression for one element as memory has it, or would. Without checks it is an lvalue.
std::string raw_element(ir::operand const& o, int slot, position const& at);

/// The functions that `raw_element` calls.
std::string element_readers(ir::kernel const& k);

}  // namespace atidlas::codegen
