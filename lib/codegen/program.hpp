#pragma once

#include <string>
#include <string_view>

#include "ir/kernel.hpp"

namespace atidlas::codegen {

/// A template's kernels with the declarations that they rely on: a whole program.
std::string program(ir::kernel const& k, std::string_view kernels);

}  // namespace atidlas::codegen
