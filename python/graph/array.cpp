#include "array.hpp"

#include <algorithm>
#include <atidlas/error.hpp>
#include <stdexcept>

namespace atidlas::python {

std::string describe(std::span<const std::int64_t> extents) {
  std::string text;
  for (const std::int64_t extent : extents) {
    if (!text.empty()) text += ", ";
    text += std::to_string(extent);
  }
  return '(' + text + (extents.size() == 1 ? ",)" : ")");
}

per_axis padded(std::span<const std::int64_t> numbers, std::int64_t filler) {
  per_axis result{};
  result.fill(filler);
  if (numbers.size() > result.size()) {
    throw std::invalid_argument("an array of shape " + describe(numbers) + " has rank " +
                                std::to_string(numbers.size()) +
                                ", but atidlas supports ranks 0 to 8");
  }
  std::ranges::copy_backward(numbers, result.end());
  return result;
}

void check_same_site(site const& a, site const& b) {
  if (&a == &b) return;
  throw device_error("an operation mixes arrays of two contexts, one on " +
                     a.where().device().name() + " and another on " + b.where().device().name() +
                     "; make them all on one, or copy through the host with to_device()");
}

array view(array const& whole, std::span<const std::int64_t> extents,
           std::span<const std::int64_t> strides, std::int64_t offset, access allowed) {
  window at = core::dense(padded(extents, 1));
  if (at.count() > 0) {
    const per_axis given = padded(strides, 0);
    for (int axis = 0; axis < core::most_axes; ++axis)
      at.strides[axis] = at.extents[axis] > 1 ? given[axis] : 0;
    at.offset = offset;
  }
  if (const std::int64_t capacity = whole.source()->layout.count();
      !core::lies_within(at, capacity)) {
    throw shape_error("a view of shape " + describe(extents) + " at offset " +
                      std::to_string(offset) + " with strides " + describe(strides) +
                      " does not fit in a buffer of " + std::to_string(capacity) + " elements");
  }
  return {{whole.source(), at, whole.elements().which}, static_cast<int>(extents.size()), allowed};
}

selection stretched(array const& value, array const& target) {
  check_same_site(*target.owner(), *value.owner());
  selection result = value.elements();
  for (int axis = 0; axis < core::most_axes; ++axis) {
    const std::int64_t wanted = target.elements().at.extents[axis];
    const std::int64_t own = std::exchange(result.at.extents[axis], wanted);
    if (own == wanted || own == 1) continue;
    throw shape_error("cannot assign a value of shape " + describe(value.extents()) +
                      " to an array of shape " + describe(target.extents()));
  }
  return result;
}

}  // namespace atidlas::python
