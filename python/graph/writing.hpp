#pragma once

#include <memory>
#include <span>

#include "term.hpp"

// What changes a term's elements. Results are values, so whatever is pending and reads those
// elements is computed first.

namespace atidlas::python {

/// Enqueues `target = value`, which have the same extents. `passing` is as in `assignment`.
void write(selection const& target, selection const& value, std::span<term const* const> passing);

/// Enqueues `ops::put_rows`, in every batch. `indices` is a column, and `values` has the target's
/// type.
void put_rows(selection const& target, selection values, selection const& indices);

/// Computes a term and all that is pending and reads it, so that anything may overwrite it.
void isolate(std::shared_ptr<term> const& t);

/// Whether `copy`, which this thread took from `t`, may have missed another thread's write.
bool may_be_stale(term& copy, term const& t);

}  // namespace atidlas::python
