#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "ir/kernel.hpp"
#include "ops/registry.hpp"
#include "tuner/workload.hpp"

// Operations' examples, as workloads.

namespace atidlas::tuner {

/// Unless it is `for_checking`, a result starts out as anything.
shared_workload example(std::function<void(ops::example&)> const& write, std::string name,
                        element_type type, ops::example_form const& form, bool for_checking);

/// A call like `call`, whose operands have other extents: for each that
/// differs, `first` and then `step` more. Null if the template does not accept those.
shared_workload resized_call(ir::kernel const& call, ops::any_template const& family,
                             std::int64_t first, std::int64_t step, std::int64_t offset);

}  // namespace atidlas::tuner
