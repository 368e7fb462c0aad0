#pragma once

#include "ir/kernel.hpp"

namespace atidlas::planning {

/// Where many elements are divided by one number, has its reciprocal computed once for them all.
/// The quotients keep their bits.
void share_divisors(ir::kernel& k);

}  // namespace atidlas::planning
