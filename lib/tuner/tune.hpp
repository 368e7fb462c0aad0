#pragma once

#include <atidlas/tune.hpp>
#include <span>

#include "ir/graph.hpp"

namespace atidlas::tuner {

/// Tunes the kernels of a graph whose arrays are on `where`. They are read once, and never written.
tuning_report tune(ir::graph const& statements, tuning_options const& options,
                   context const& where);

/// How many times as fast they have become, in the geometric mean.
double gain_of(std::span<const tuning_report::result> results);

}  // namespace atidlas::tuner
