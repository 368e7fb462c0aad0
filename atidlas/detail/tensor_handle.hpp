#pragma once

#include <atidlas/detail/array_handle.hpp>
#include <atidlas/detail/window.hpp>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <span>

// In a window, a tensor's axes are the last ones. One of rank 1 is a column, as a vector is.

namespace atidlas::detail {

constexpr int axis_of(int rank, int number) {
  return rank == 1 ? row_axis : most_axes - rank + number;
}

/// A window that keeps its storage alive: what every tensor is.
struct tensor_handle {
  static constexpr std::size_t node_count = 1;

  /// No elements and no context.
  tensor_handle(element_type type, int rank);
  /// New storage in row-major order, with undefined contents.
  tensor_handle(element_type type, per_axis const& extents, atidlas::context const& where);

  shape size() const { return axes.size(); }
  std::int64_t offset() const { return axes.offset; }
  atidlas::context context() const { return memory.context(); }
  cl_mem expose() const { return memory.expose(); }

  node* write(node* out) const {
    memory.write(out);
    out->size = size();
    out->axes = &axes;
    return out + 1;
  }

  /// The same elements, if the rank is at most 3.
  array_handle matrices() const;
  tensor_handle permuted(axis_order const& order) const;
  /// Narrows one of the window's axes. Both throw `shape_error` for an index outside it.
  void pick(int axis, selection indices);
  void pick(int axis, std::int64_t index);

  // Host memory is dense and row-major. All three wait.
  void upload(void const* from, std::size_t count) const;
  void download(void* to, std::size_t count) const;
  void print(std::ostream& out, int rank) const;

  array_handle memory;  ///< All of it, as one column.
  window axes;
};

/// The same elements. A structured matrix is copied first.
tensor_handle as_tensor(array_handle const& matrices);

// These take numbers of axes, from 0 or back from -1. One that is out of range or repeated is a
// `shape_error`.
int checked_axis(int number, int rank);
axis_set set_of(std::span<const int> numbers, int rank);
axis_order permutation_of(std::span<const int> numbers);
/// The permutation that leaves a tensor of `rank` once these axes, of extent 1, are gone.
axis_order without(axis_set dropped, int rank);

/// The extents of a node with these operands. Throws `shape_error` if they do not fit.
per_axis result_extents(node const& root, std::span<const per_axis> operands);

/// Enqueues `target = tree`.
void evaluate(tensor_handle const& target, flat_tree tree);

}  // namespace atidlas::detail
