#pragma once

#include <string>
#include <string_view>

#include "ir/kernel.hpp"

namespace atidlas::codegen {

/// A template's kernels with the declarations that they rely on: a whole program.
std::string program(ir::kernel const& k, std::string_view kernels);

/// A compiler's log, with each place in a user's function given by that one's name and line.
std::string in_users_terms(std::string const& log, std::string const& source);

}  // namespace atidlas::codegen
