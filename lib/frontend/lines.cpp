#include <fmt/core.h>

#include <array>
#include <atidlas/error.hpp>
#include <atidlas/sorting.hpp>
#include <bit>

#include "core/structure.hpp"
#include "core/window.hpp"

namespace atidlas::detail {
namespace {

node leaf_of(auto const& handle) {
  node leaf;
  handle.write(&leaf);
  return leaf;
}

/// A copy in which all that lies along `axes` lies along the last of them.
tensor_handle joined(tensor_handle const& elements, axis_set axes, int last) {
  per_axis const& extents = elements.axes.extents;
  tensor_handle copy(elements.memory.elements().type, extents, elements.context());
  const axis_order order = core::moved_to_front(~axes);
  copy.axes = core::dense(extents, order);
  evaluate(copy, std::array{leaf_of(elements)});
  per_axis lines = core::collapsed(extents, axes);
  lines[last] = core::count(size_of(core::collapsed(extents, ~axes)));
  copy.axes = core::dense(lines, order);
  return copy;
}

}  // namespace

int choice_of(std::string_view word, std::string_view first, std::string_view second) {
  if (word == first || word == second) return word == first ? 0 : 1;
  throw error(fmt::format(R"(expected "{}" or "{}", not "{}")", first, second, word));
}

tensor_handle as_tensor(array_handle const& matrices) {
  view const& given = matrices.elements();
  tensor_handle result(given.type, 1);
  result.memory = core::is_plain(given) ? matrices
                                        : evaluate_new(given.type, layout::column_major,
                                                       std::array{leaf_of(matrices)}, nullptr);
  result.axes = core::window_of(result.memory.elements());
  return result;
}

std::array<tensor_handle, 3> middle_elements(tensor_handle const& elements, axis_set axes) {
  if (core::count(size_of(core::collapsed(elements.axes.extents, ~axes))) == 0) {
    throw shape_error(fmt::format("cannot take the median of no elements, in an array of {}",
                                  core::describe(elements.axes.extents)));
  }
  const int axis = static_cast<int>(std::bit_width(axes)) - 1;
  const tensor_handle lines = std::has_single_bit(axes) ? elements : joined(elements, axes, axis);
  const element_type type = lines.memory.elements().type;
  per_axis extents = lines.axes.extents;
  extents[axis] = 3;
  tensor_handle found(type, extents, lines.context());
  found.axes = core::dense(extents, core::order_of(lines.axes));
  static definition const& name = define({.name = "middles"});
  const node root{.code = op::composite,
                  .type = type,
                  .arity = 1,
                  .size = found.size(),
                  .value = scalar_bits(attributes{.axis = axis}),
                  .custom = &name};
  evaluate(found, std::array{leaf_of(lines), root});

  std::array parts{found, found, found};
  for (int i = 0; tensor_handle & each : parts) each.pick(axis, i++);
  return parts;
}

}  // namespace atidlas::detail
