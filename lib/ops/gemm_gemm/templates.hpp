#pragma once

#include "ops/generator.hpp"

namespace atidlas::ops {

any_template gemm_gemm_template();
any_template gemm_gemm_cpu_template();
any_template gemm_gemm_wgmma_template();

}  // namespace atidlas::ops
