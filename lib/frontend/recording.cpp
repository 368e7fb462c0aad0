#include "frontend/recording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atidlas/error.hpp>
#include <bit>
#include <boost/container/small_vector.hpp>
#include <boost/container/static_vector.hpp>

#include "frontend/doubling.hpp"
#include "frontend/repeats.hpp"
#include "ops/registry.hpp"
#include "ops/trsm/trsm.hpp"

namespace atidlas::detail {
namespace {

using runtime::graph_key;

std::size_t checked_length(std::size_t nodes) {
  constexpr std::size_t most_nodes = 1 << 17;
  if (nodes <= most_nodes) return nodes;
  throw error(fmt::format(
      "cannot evaluate {} operations and operands at once: the limit is {}; assign a part first",
      nodes, most_nodes));
}

std::size_t checked_length(flat_statements statements) {
  std::size_t nodes = 0;
  for (flat_statement const& s : statements) nodes += s.tree.size();
  return checked_length(nodes);
}

ir::value by_columns(ir::value v) {
  return v->order == ir::graph::by_columns ? v : v.owner->view(v, v->layout());
}

// A broadcast needs no node, as a graph's operands stretch by themselves.
ir::value add(ir::graph& into, node const& n, ir::graph::values operands) {
  ir::formula how{n.code, n.type, n.value, n.custom};
  const axis_order order = n.axes != nullptr ? core::c_order : ir::graph::by_columns;
  switch (n.code) {
    case op::array: return n.axes != nullptr ? into.array(*n.array, *n.axes) : into.array(*n.array);
    case op::scalar: return into.generate(how);
    case op::constant:
    case op::index: return into.generate(how, core::extents_of(n.size));
    case op::transpose:
      return into.view(operands[0], core::transposed(operands[0]->layout()), order);
    case op::view:
      if (n.array != nullptr) return into.view(by_columns(operands[0]), core::window_of(*n.array));
      if (n.axes != nullptr && n.value == scalar_bits())
        return reshape(operands[0], n.axes->extents);
      return into.view(operands[0], core::permuted(operands[0]->layout(), n.value.as<axis_order>()),
                       order);
    case op::everywhere:
      if (core::count(operands[0].size()) == 0)
        throw shape_error("a scalar that was moved from has no value until it is assigned to");
      return operands[0];
    case op::each_col: return operands[0];
    case op::call: return into.call(how, operands, core::extents_of(n.size), order);
    case op::solve:
      how = {.code = op::composite, .type = n.type, .parts = &ops::triangular_solve};
      break;
    case op::composite:
      how = {op::composite, n.type, n.value, nullptr, &ops::composite_named(n.custom->name)};
      break;
    default:
      if (ir::is_reduction(n.code) && n.value == scalar_bits())
        how.value = scalar_bits(is_open(n.size) ? ir::all_axes : ir::last_axis);
  }
  return into.apply(how, operands, order);
}

ir::value add(ir::graph& into, flat_tree tree) {
  const node_indices originals = first_occurrences(tree);
  // A stack of operands, and after that the value of each node.
  boost::container::small_vector<ir::value, 128> values(2 * tree.size(),
                                                        boost::container::default_init);
  const std::span made(&values[tree.size()], tree.size());
  ir::value* top = values.data();
  for (std::size_t at = 0; at < tree.size(); ++at) {
    const std::size_t count = ir::arity(tree[at]);
    top -= count;
    const bool repeats = !originals.empty() && originals[at] != at;
    *top = made[at] = repeats ? made[originals[at]] : add(into, tree[at], {top, count});
    ++top;
  }
  return made.back();
}

ir::value add(ir::graph& into, flat_tree tree, element_type target, bool has_double) {
  if (!falls_back_to_float(tree, target, has_double)) return add(into, tree);
  const node_list single = in_float(tree);
  return add(into, {single.data(), single.size()});
}

bool has_scales(flat_tree tree) {
  return std::ranges::any_of(tree, [](node const& n) {
    return n.code == op::product || n.code == op::solve || n.code == op::composite;
  });
}

// As in a graph, a window's offset goes with its memory.
void add(graph_key& key, view const& elements, window const* axes) {
  if (axes == nullptr) return key.add(elements);
  view start = elements;
  start.offset = axes->offset;
  key.add(start);
  key.add(window{axes->extents, axes->strides});
}

// The first word of a node says which others follow. An elementwise node's size is its operands'.
void add(graph_key& key, flat_tree tree, bool with_scales) {
  static_assert(sizeof(node) == 80, "a new member of a node belongs in the key");
  const node_indices originals = first_occurrences(tree);
  key.add_words(4 * tree.size() + (originals.empty() ? 0 : 2) + (with_scales ? 1 : 0));
  for (const std::size_t original : originals) key.add_words(original);
  for (node const& n : tree) {
    const bool is_window = n.code == op::view && n.array != nullptr;
    key.add_bytes(n.code, n.type, n.arity, n.axes != nullptr, n.custom != nullptr, is_window);
    if (n.axes != nullptr && n.code != op::array) key.add(*n.axes);
    if (n.custom != nullptr) key.add_words(std::bit_cast<std::intptr_t>(n.custom));
    if (n.code == op::array) {
      add(key, *n.array, n.axes);
    } else if (ir::is_number(n.code)) {
      key.add_number(n.type, n.value, with_scales);
      if (n.code == op::constant) key.add_words(n.size.rows, n.size.cols, n.size.batches);
    } else if (!ir::is_elementwise(n.code)) {
      key.add_words(n.size.rows, n.size.cols, n.size.batches);
      key.add(n.value);
      if (is_window) key.add(core::window_of(*n.array));
    }
  }
}

void add(graph_key& key, view const& target, window const* axes, flat_tree tree, bool with_scales,
         bool has_double) {
  key.add_bytes(target.type, axes != nullptr);
  add(key, target, axes);
  if (!falls_back_to_float(tree, target.type, has_double)) return add(key, tree, with_scales);
  // The two nodes that this may add for a scalar fit in the room that the key has for it.
  const node_list single = in_float(tree);
  add(key, {single.data(), single.size()}, with_scales);
}

}  // namespace

void describe(graph_key& key, view const& target, flat_tree tree, bool has_double) {
  key.begin(graph_key::notation::trees, checked_length(tree.size()), 1);
  add(key, target, nullptr, tree, has_scales(tree), has_double);
}

void describe(graph_key& key, flat_statements statements, bool has_double) {
  key.begin(graph_key::notation::trees, checked_length(statements), statements.size());
  const bool with_scales = std::ranges::any_of(statements, has_scales, &flat_statement::tree);
  for (auto const& [target, tree, axes] : statements)
    add(key, target->elements(), axes, tree, with_scales, has_double);
}

per_axis result_extents(node const& root, std::span<const per_axis> operands) {
  ir::graph scratch;
  boost::container::static_vector<ir::value, most_operands> stand_ins;
  for (per_axis const& extents : operands)
    stand_ins.push_back(scratch.generate({op::constant}, extents));
  return add(scratch, root, {stand_ins.data(), stand_ins.size()})->extents;
}

void record(ir::graph& into, view const& target, flat_tree tree, bool has_double) {
  checked_length(tree.size());
  if (tree.back().axes == nullptr) check_assignment(target.size, tree.back().size);
  into.assign(target, add(into, tree, target.type, has_double));
}

void record_results(ir::graph& into, flat_statements statements, bool has_double) {
  checked_length(statements);
  flat_statement const& first = *statements.begin();
  const ir::value results = add(into, first.tree, first.target->elements().type, has_double);
  for (int which = 0; auto const& [target, tree, axes] : statements) {
    view const& elements = target->elements();
    into.assign(axes == nullptr ? into.array(elements) : into.array(elements, *axes),
                results.result(which++));
  }
}

void record(ir::graph& into, flat_statements statements, bool has_double) {
  checked_length(statements);
  for (auto const& [target, tree, axes] : statements) {
    view const& elements = target->elements();
    axes == nullptr
        ? record(into, elements, tree, has_double)
        : into.assign(into.array(elements, *axes), add(into, tree, elements.type, has_double));
  }
}

}  // namespace atidlas::detail
