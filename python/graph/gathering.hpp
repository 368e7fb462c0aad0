#pragma once

#include <cstdint>
#include <span>

#include "array.hpp"

namespace atidlas::python {

/// Indices along an axis of an array. They broadcast to the result's shape.
struct pick {
  int axis;
  array const* indices;
  /// Unless they are known to be from 0 to the last place, the kernel that uses them checks them.
  bool are_in_range;
};

/// Elements of `a`, as a result of `extents` whose axes lie in that order.
///
/// An element's address is its place in the result times `strides`, plus what each pick adds.
/// Neither `a` nor the result is empty.
array gather(array const& a, std::span<const pick> picks, std::span<const std::int64_t> extents,
             std::span<const std::int64_t> strides, axis_order const& order);

}  // namespace atidlas::python
