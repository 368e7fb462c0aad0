#pragma once

#include <array>
#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <initializer_list>
#include <span>

#include "core/window.hpp"
#include "ir/composite.hpp"
#include "ir/operators.hpp"

// C++ expressions, Python's arrays, BLAS calls and the tuner's workloads all become a graph.
//
// A node is a value. It has a layout, as if it were stored without gaps, though most never are. So
// a slice, a transpose or a broadcast of any node is a window on that layout.

namespace atidlas::ir {

using core::all_axes;
using core::axis_set;
using core::last_axis;

/// How a node is computed from its operands.
struct formula {
  op code = op::array;
  element_type type = element_type::f32;  ///< What the operands are converted to.
  /// A scalar's or constant's own; an index's step, a diagonal's number, a `structure_kind`, a
  /// composite's `attributes`, or the `axis_set` of a reduction. The places of `argmax` and
  /// `argmin` are along one axis, or else in the layout of the whole operand.
  scalar_bits value{};
  definition const* custom = nullptr;
  composite const* parts = nullptr;
};

struct node : formula {
  node(formula const& how, core::per_axis const& sizes, core::axis_order const& laid_out)
      : formula(how), extents(sizes), order(laid_out) {}

  core::per_axis extents;
  core::axis_order order;
  int count = 0;
  std::array<int, detail::most_operands> inputs{};
  int array = -1;   ///< Among the graph's arrays, for a leaf.
  int window = -1;  ///< Among its windows, for a view, or a leaf that is not a matrix.

  std::span<const int> operands() const { return std::span(inputs).first(count); }
  element_type result() const { return result_type(code, type); }
  core::window layout() const { return core::dense(extents, order); }
};

class graph;

/// A node of a graph.
struct value {
  graph* owner;
  int id;

  node const* operator->() const;
  element_type type() const { return (*this)->result(); }
  shape size() const { return core::size_of((*this)->extents); }
  /// Of the composite whose first result this is.
  value result(int which) const { return {owner, id + which}; }
};

/// How a graph's statements meet each other's targets.
enum class sequence : std::uint8_t {
  in_order,
  at_once,  ///< Every right side is read before any target is written, as in a swap.
};

/// Nodes, each after its operands, and the statements that store some of them. Operands broadcast
/// as in NumPy, and those that do not fit are a `shape_error`. A small graph needs no heap.
///
/// An array is read when a statement needs it. Any other node that is used twice is computed once,
/// before the first statement that was added after it.
// NOLINTNEXTLINE(bugprone-exception-escape): a small vector is moved without allocating.
class graph {
 public:
  struct statement {
    int target;
    int value;
    int nodes_before;
  };
  using values = std::span<const value>;
  static constexpr core::axis_order by_columns = core::order_of(layout::column_major);

  /// A matrix, or an evenly spaced batch of them, with any structure.
  value array(core::view const& elements);
  /// The elements `at` in the memory of `base`.
  value array(core::view base, core::window at);
  /// A constant, an index or a scalar, whose extents are all 1.
  value generate(formula const& how, core::per_axis const& extents = core::unit_extents,
                 core::axis_order const& laid_out = by_columns);
  /// The elements `at` in the layout of `of`.
  value view(value of, core::window const& at, core::axis_order const& laid_out = by_columns);
  /// Any operation whose shape follows from its operands'. A reduced axis stays, with extent 1. Of
  /// a composite this is the first result.
  value apply(formula const& how, values operands, core::axis_order const& laid_out = by_columns);
  value apply(formula const& how, std::initializer_list<value> operands) {
    return apply(how, values(operands.begin(), operands.size()));
  }
  /// A call of a kernel template, whose own rule gave `extents`.
  value call(formula const& how, values operands, core::per_axis const& extents,
             core::axis_order const& laid_out = by_columns);

  /// `target` is an array.
  void assign(value target, value source);
  void assign(core::view const& target, value source) { assign(array(target), source); }
  void clear();

  std::span<const node> nodes() const { return {nodes_.data(), nodes_.size()}; }
  std::span<const statement> statements() const { return {statements_.data(), statements_.size()}; }
  std::span<const core::view> arrays() const { return {arrays_.data(), arrays_.size()}; }
  /// For whoever moves the arrays to other memory.
  std::span<core::view> arrays() { return {arrays_.data(), arrays_.size()}; }
  std::span<const core::window> windows() const { return {windows_.data(), windows_.size()}; }
  /// The elements of an operand that those of a view or an elementwise node come from.
  core::window operand_window(node const& n, int operand) const {
    return n.code == op::view ? windows_[n.window]
                              : core::stretched(nodes_[operand].layout(), n.extents);
  }

  sequence order = sequence::in_order;

 private:
  template <class T, std::size_t Usual>
  using list = boost::container::small_vector<T, Usual>;

  value add(formula const& how, values operands, core::per_axis const& extents,
            core::axis_order const& laid_out);
  value add_composite(formula const& how, values operands, core::axis_order const& laid_out);

  list<node, 96> nodes_;
  list<core::view, 48> arrays_;
  list<core::window, 16> windows_;
  list<statement, 16> statements_;
};

inline node const* value::operator->() const { return &owner->nodes()[id]; }

/// The statements that work on the first of `results`, and store the others.
graph in_place(composite const& operation, std::initializer_list<core::view> results);

// Shorthands. An operation computes in the widest type of its operands.

value elementwise(op code, std::initializer_list<value> operands);
value apply(definition const& function, std::initializer_list<value> operands);
/// It computes in the type of the last operand.
value apply(composite const& operation, std::initializer_list<value> operands,
            attributes const& given = {});
value cast(element_type type, value v);
value reduce(op code, value v, axis_set axes = all_axes);
value matmul(value a, value b);
value transpose(value v);
/// In C's order.
value reshape(value v, core::per_axis const& extents);

inline value operator+(value a, value b) { return elementwise(op::add, {a, b}); }
inline value operator-(value a, value b) { return elementwise(op::subtract, {a, b}); }
inline value operator*(value a, value b) { return elementwise(op::multiply, {a, b}); }

}  // namespace atidlas::ir
