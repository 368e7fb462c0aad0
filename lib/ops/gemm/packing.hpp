#pragma once

#include <string>
#include <string_view>

#include "ops/gemm/staging.hpp"

namespace atidlas::ops {

/// The kernel `gemm_pack` if a factor needs it, and with scaling `gemm_measure`, which runs first.
/// Each has a work-group for every strip along dimension 0, and for every chunk along dimension 1.
std::string packing_kernels(staging const& staged, std::string_view arguments,
                            std::string_view prologue);

}  // namespace atidlas::ops
