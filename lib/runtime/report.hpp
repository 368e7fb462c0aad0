#pragma once

#include <atidlas/templates.hpp>
#include <span>
#include <string>

#include "ir/kernel.hpp"
#include "runtime/given_configs.hpp"
#include "runtime/kernel_chooser.hpp"

namespace atidlas::runtime {

/// ATIDLAS_LOG's line for one launch.
std::string describe_launch(ir::kernel const& k, choice const& chosen, launch const& one);

/// The text of `explain`.
std::string describe_plan(std::span<const ir::kernel> kernels, device const& target,
                          kernel_chooser& chooser, given_configs const& given);

std::string describe_waiting(profiles::waiting_entry const& waiting);

}  // namespace atidlas::runtime
