#pragma once

#include "core/view.hpp"
#include "ir/graph.hpp"

namespace atidlas::compat {

/// An array argument of a routine. If it is in the host's memory, `memory` is its address there.
struct operand : core::view {
  ir::graph* statements = nullptr;

  core::view const& view() const { return *this; }
  /// Another view of the same memory.
  operand as(core::view const& other) const { return {other, statements}; }
  // NOLINTNEXTLINE(google-explicit-constructor)
  operator ir::value() const { return statements->array(*this); }
};

using ir::elementwise;
using ir::matmul;
using ir::reduce;
// Lookup does not find the operators through a conversion.
using ir::operator+;  // NOLINT(misc-unused-using-decls)
using ir::operator-;  // NOLINT(misc-unused-using-decls)
using ir::operator*;  // NOLINT(misc-unused-using-decls)

}  // namespace atidlas::compat
