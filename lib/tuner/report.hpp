#pragma once

#include <atidlas/tune.hpp>
#include <span>

namespace atidlas::tuner {

/// How many times as fast they have become, in the geometric mean.
double gain_of(std::span<const tuning_report::result> results);

}  // namespace atidlas::tuner
