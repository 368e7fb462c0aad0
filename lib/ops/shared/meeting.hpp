#pragma once

#include <string>
#include <string_view>

#include "codegen/accumulator.hpp"

namespace atidlas::ops {

/// The work-items that share a line. They know themselves by `item` and `lane`.
struct meeting {
  int lanes;
  int spacing;  ///< From each to the next.
  int items;    ///< Of the work-group, all of which must come.
};

/// Statements after which each lane has in `variable` the merger of what they all had. `shared` is
/// a local array with an accumulator for each item. Reads of global memory before them come before
/// the line's stores after them.
std::string meet(codegen::accumulator const& t, std::string_view variable, std::string_view shared,
                 meeting const& who);

}  // namespace atidlas::ops
