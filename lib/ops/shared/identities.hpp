#pragma once

#include <atidlas/types.hpp>
#include <string>

#include "ir/operators.hpp"

namespace atidlas::ops {

/// The value that an associative operator leaves every other unchanged by, as what stands between
/// the braces of an initializer. It is empty for any other operator.
std::string identity_of(ir::op code, element_type type);

}  // namespace atidlas::ops
