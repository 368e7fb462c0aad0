#pragma once

#include <atidlas/tune.hpp>
#include <memory>
#include <span>
#include <string>

#include "lowering.hpp"
#include "term.hpp"

// All that has the library run terms. Each lets go of the GIL meanwhile, and if it throws, every
// term is as it was or has been computed.

namespace atidlas::python {

using terms = std::span<const std::shared_ptr<term>>;

/// Enqueues the computation of terms of one site, in as few kernels as is safe.
void evaluate(terms wanted);
/// The same for one, with no regard to the end of a loop.
void evaluate_at_once(std::shared_ptr<term> const& t);

/// Computes the results that a change of the context's precision would reach.
void finish_products(site& on);

/// A loop may stop after any number of turns, and each number would need a kernel of its own. So
/// what is left of one runs an operation at a time. Returns whether `t` is done with.
bool finish_loop(std::shared_ptr<term> const& t);

/// Enqueues a plan, in the caller's turn.
void run(site const& on, lowering& plan);

std::string explain(terms wanted);
tuning_report tune(std::shared_ptr<term> const& t, tuning_options const& options);

}  // namespace atidlas::python
