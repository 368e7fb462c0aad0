#pragma once

#include "ops/sort/sort.hpp"

namespace atidlas::ops {

/// A radix sort, for columns of any length: a pass for each byte of the keys, from the lowest.
void sort_by_digits(ir::composer& out, sorting const& job);

}  // namespace atidlas::ops
