#pragma once

#include <cstdint>
#include <span>

#include "array.hpp"

namespace atidlas::python {

/// What lies past an array's edges. The names are NumPy's.
enum class edge_rule : std::uint8_t { constant, edge, wrap, reflect, symmetric };

/// Along an axis, the result has `extent` places, and the array's first comes after `before`.
struct margin {
  int axis;
  std::int64_t before;
  std::int64_t extent;
  /// For `edge_rule::constant`: scalars of the array's type.
  array const* value_before = nullptr;
  array const* value_after = nullptr;
};

/// A part of the endless array that `a` and the rule make. It lies as `a` does, which is not empty.
/// There is at least one margin.
array continued(array const& a, edge_rule rule, std::span<const margin> margins);

}  // namespace atidlas::python
