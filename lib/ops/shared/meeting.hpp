#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "codegen/accumulator.hpp"

namespace atidlas::ops {

/// The work-items that share a line. They know themselves by `item` and `lane`.
struct meeting {
  int lanes;
  int spacing;  ///< From each to the next.
  int items;    ///< Of the work-group, all of which must come.
};

/// What they each have, and how two of those become one.
struct merger {
  merger(std::string type_name, std::function<std::string(std::string_view, std::string_view)> how)
      : type(std::move(type_name)), merge(std::move(how)) {}
  merger(codegen::accumulator const& t)  // NOLINT(*-explicit-*): it is one.
      : merger(t.type(), std::bind_front(&codegen::accumulator::merge, t)) {}

  std::string type;
  std::function<std::string(std::string_view, std::string_view)> merge;
};

/// Statements after which each lane has in `variable` the merger of what they all had. `shared` is
/// a local array with a value for each item. Reads of global memory before them come before
/// the line's stores after them.
std::string meet(merger const& t, std::string_view variable, std::string_view shared,
                 meeting const& who);

}  // namespace atidlas::ops
