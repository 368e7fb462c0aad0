#pragma once

#include <atidlas/tune.hpp>
#include <memory>
#include <span>
#include <string>

#include "term.hpp"

// All that has the library run terms. Each lets go of the GIL meanwhile, and if it throws, every
// term is as it was or has been computed.

namespace atidlas::python {

using terms = std::span<const std::shared_ptr<term>>;

/// Enqueues the computation of terms of one site, in as few kernels as is safe.
void evaluate(terms wanted);
/// The same for one, with no regard to the end of a loop.
void evaluate_at_once(std::shared_ptr<term> const& t);

/// Enqueues `target = value`, which have the same extents. What is pending and reads the target is
/// computed first. `passing` is as in `assignment`.
void write(selection const& target, selection const& value, std::span<term const* const> passing);

/// Computes a term and all that is pending and reads it, so that anything may overwrite it.
void isolate(std::shared_ptr<term> const& t);

std::string explain(terms wanted);
tuning_report tune(std::shared_ptr<term> const& t, tuning_options const& options);

}  // namespace atidlas::python
