#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atidlas/detail/tensor_handle.hpp>
#include <atidlas/error.hpp>
#include <atidlas/statement.hpp>
#include <optional>
#include <utility>

#include "core/window.hpp"

namespace atidlas::detail {
namespace {

/// The same elements as one column, if they lie one after another in row-major order.
std::optional<array_handle> as_run(tensor_handle const& t) {
  if (t.axes.count() > 0 && t.axes.strides != core::dense(t.axes.extents).strides)
    return std::nullopt;
  window column = core::dense(core::extents_of({t.axes.count(), 1}));
  column.offset = t.axes.offset;
  return array_handle(t.memory, core::view_of(column, t.memory.elements()));
}

void check_host_count(window const& axes, std::size_t count) {
  if (std::cmp_equal(count, axes.count())) return;
  throw shape_error(fmt::format("a {} tensor has {} elements, but the host data has {}",
                                core::describe(axes.extents), axes.count(), count));
}

void copy(tensor_handle const& from, tensor_handle const& to) {
  node leaf;
  from.write(&leaf);
  evaluate(to, {&leaf, 1});
}

}  // namespace

tensor_handle::tensor_handle(element_type type, int rank) : memory(type, {0, 1}) {
  for (int number = 0; number < rank; ++number) axes.extents[axis_of(rank, number)] = 0;
}

tensor_handle::tensor_handle(element_type type, per_axis const& extents,
                             atidlas::context const& where)
    : memory(type, {core::dense(extents).count(), 1}, layout::column_major, where),
      axes(core::dense(extents)) {}

array_handle tensor_handle::matrices() const {
  return {memory, core::view_of(axes, memory.elements())};
}

tensor_handle tensor_handle::permuted(axis_order const& order) const {
  tensor_handle result = *this;
  result.axes = core::permuted(axes, order);
  return result;
}

void tensor_handle::pick(int axis, selection indices) {
  const view line =
      block_of({.size = {axes.extents[axis], 1}, .row_stride = axes.strides[axis]}, indices, all);
  axes.extents[axis] = line.size.rows;
  axes.strides[axis] = line.size.rows > 1 ? line.row_stride : 0;
  axes.offset += line.offset;
}

void tensor_handle::pick(int axis, std::int64_t index) {
  if (index < 0 || index >= axes.extents[axis]) {
    throw shape_error(
        fmt::format("cannot take index {} along an axis of extent {}", index, axes.extents[axis]));
  }
  pick(axis, range(index, index + 1));
}

void tensor_handle::upload(void const* from, std::size_t count) const {
  check_host_count(axes, count);
  if (const auto run = as_run(*this)) return run->upload(from, count);
  const tensor_handle dense(memory.elements().type, axes.extents, context());
  dense.memory.upload(from, count);
  copy(dense, *this);
}

void tensor_handle::download(void* to, std::size_t count) const {
  check_host_count(axes, count);
  if (const auto run = as_run(*this)) return run->download(to, count);
  const tensor_handle dense(memory.elements().type, axes.extents, context());
  copy(*this, dense);
  dense.memory.download(to, count);
}

int checked_axis(int number, int rank) {
  if (number < -rank || number >= rank)
    throw shape_error(fmt::format("there is no axis {} in an array of rank {}", number, rank));
  return axis_of(rank, number < 0 ? number + rank : number);
}

axis_set set_of(std::span<const int> numbers, int rank) {
  axis_set axes = 0;
  for (const int number : numbers) {
    const int axis = checked_axis(number, rank);
    if (core::contains(axes, axis))
      throw shape_error(fmt::format("the axes {} name one axis twice", numbers));
    axes |= 1U << axis;
  }
  return axes;
}

axis_order permutation_of(std::span<const int> numbers) {
  const auto rank = static_cast<int>(numbers.size());
  set_of(numbers, rank);
  axis_order order = core::c_order;
  for (int number = 0; number < rank; ++number)
    order[axis_of(rank, number)] = static_cast<std::uint8_t>(checked_axis(numbers[number], rank));
  return order;
}

axis_order without(axis_set dropped, int rank) {
  axis_order order = core::moved_to_front(dropped);
  if (rank == 1) std::swap(order[row_axis], order[col_axis]);
  return order;
}

void evaluate(tensor_handle const& target, flat_tree tree) { evaluate({{&target, tree}}); }

}  // namespace atidlas::detail
