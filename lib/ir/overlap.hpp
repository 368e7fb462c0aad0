#pragma once

#include "core/view.hpp"

namespace atidlas::ir {

/// False only if no element of one view is an element of the other. It is exact for the blocks of
/// one matrix, and may say true of stranger pairs that merely interleave.
bool may_overlap(core::view const& a, core::view const& b);

/// Whether the two views have the same address at every (i, j).
bool same_addresses(core::view const& a, core::view const& b);

/// Whether they also have the same structure.
bool same_elements(core::view const& a, core::view const& b);

/// Whether two stored elements of a view share an address, so that it cannot be assigned to.
bool overlaps_itself(core::view const& v);

}  // namespace atidlas::ir
