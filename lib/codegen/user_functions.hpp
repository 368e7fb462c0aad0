#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ir/kernel.hpp"

// A user's body becomes a function of scalars, under a name with a prefix that nothing else has.
// Kernels call it through an adapter for their own width and their own way of holding values.

namespace atidlas::codegen {

/// The distinct functions and reductions of users that a kernel has.
std::vector<ir::definition const*> user_functions(ir::kernel const& k);

/// A call, with arguments of the parameters' types.
std::string user_call(ir::kernel const& k, ir::definition const& function, int width,
                      std::span<const std::string> arguments);

/// The functions as their authors wrote them. The compiler's messages name each, and count its
/// lines.
std::string user_definitions(ir::kernel const& k);

/// The adapters that `source` mentions.
std::string user_adapters(ir::kernel const& k, std::string_view source);

}  // namespace atidlas::codegen
