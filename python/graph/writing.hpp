#pragma once

#include <memory>
#include <span>

#include "term.hpp"

// What changes a term's elements. Results are values, so whatever is pending and reads those
// elements is computed first.

namespace atidlas::python {

/// Enqueues `target = value`, which have the same extents. `passing` is as in `assignment`.
void write(selection const& target, selection const& value, std::span<term const* const> passing);

/// Enqueues a composite that works in place on `target`, which is its last operand.
void update(ir::composite const& parts, ir::attributes const& given,
            std::span<const selection> operands, selection const& target);

/// Computes a term and all that is pending and reads it, so that anything may overwrite it.
void isolate(std::shared_ptr<term> const& t);

/// Whether `copy`, which this thread took from `t`, may have missed another thread's write.
bool may_be_stale(term& copy, term const& t);

}  // namespace atidlas::python
