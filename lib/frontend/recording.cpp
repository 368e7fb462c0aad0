#include "frontend/recording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atidlas/error.hpp>
#include <boost/container/small_vector.hpp>
#include <boost/container/static_vector.hpp>

#include "frontend/doubling.hpp"
#include "frontend/repeats.hpp"
#include "ops/trsm/trsm.hpp"

namespace atidlas::detail {
namespace {

void check_length(std::size_t nodes) {
  constexpr std::size_t most_nodes = 1 << 17;
  if (nodes <= most_nodes) return;
  throw error(fmt::format(
      "cannot evaluate {} operations and operands at once: the limit is {}; assign a part first",
      nodes, most_nodes));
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

}  // namespace

per_axis result_extents(node const& root, std::span<const per_axis> operands) {
  ir::graph scratch;
  boost::container::static_vector<ir::value, most_operands> stand_ins;
  for (per_axis const& extents : operands)
    stand_ins.push_back(scratch.generate({op::constant}, extents));
  return add(scratch, root, {stand_ins.data(), stand_ins.size()})->extents;
}

void record(ir::graph& into, view const& target, flat_tree tree, bool has_double) {
  check_length(tree.size());
  if (tree.back().axes == nullptr) check_assignment(target.size, tree.back().size);
  into.assign(target, add(into, tree, target.type, has_double));
}

void record(ir::graph& into, flat_statements statements, bool has_double) {
  std::size_t nodes = 0;
  for (flat_statement const& s : statements) nodes += s.tree.size();
  check_length(nodes);
  for (auto const& [target, tree, axes] : statements) {
    view const& elements = target->elements();
    axes == nullptr
        ? record(into, elements, tree, has_double)
        : into.assign(into.array(elements, *axes), add(into, tree, elements.type, has_double));
  }
}

}  // namespace atidlas::detail
