#pragma once

#include <atidlas/templates/kernel_form.hpp>
#include <map>
#include <string>
#include <string_view>

#include "ir/kernel.hpp"

namespace atidlas::codegen {

/// A block that runs a kernel's instructions at `at` and stores the last one's value. `product` is
/// the value of the product, and `loaded` has the values of operands that need no load, by slot.
std::string assignment(ir::kernel const& k, position const& at, std::string_view product,
                       std::map<int, std::string> const& loaded);

}  // namespace atidlas::codegen
