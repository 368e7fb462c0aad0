#pragma once

#include <atidlas/detail/definition.hpp>

#include "ops/generator.hpp"

namespace atidlas::ops {

any_template trsv_cpu_template();
any_template trsv_direct_template();

/// What a solve calls for one right-hand side.
detail::definition const& trsv_kernels();

}  // namespace atidlas::ops
