#pragma once

#include <span>

#include "ir/kernel.hpp"
#include "runtime/config_lookup.hpp"
#include "runtime/kernel_chooser.hpp"

namespace atidlas::runtime {

/// A solve or a factorization has products of many sizes, and each config that is best for one of
/// them is another program to build. This gives up the configs that gain least, for others that
/// the plan has anyway, as long as the products are predicted to lose little in all.
///
/// What has been built so far plays no part, so a plan rounds alike in every run.
void share_programs(std::span<const ir::kernel> kernels, std::span<choice> choices,
                    config_lookup& finder);

}  // namespace atidlas::runtime
