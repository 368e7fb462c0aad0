#include "planner/lowering.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atidlas/error.hpp>

#include "core/text.hpp"
#include "ir/overlap.hpp"

// All recursion here goes down to stored nodes, and `deepest` bounds the way there.
// NOLINTBEGIN(misc-no-recursion)

namespace atidlas::planning {
namespace {

using core::window;
using ir::op;

/// About as much as one kernel holds.
constexpr int deepest = 240;

/// Whether a node is as cheap to make again as to load.
bool is_free(ir::node const& n) { return n.count == 0 || n.code == op::view; }

bool finds_place(ir::node const& n) { return ir::info(n.code).result == ir::yields::place; }

/// The place of each element among those that are reduced with it.
window places_along(window const& layout, core::axis_set axes) {
  if (axes == core::all_axes) return layout;
  return core::stretched(core::dense(core::collapsed(layout.extents, ~axes)), layout.extents);
}

}  // namespace

void lowering::lower(ir::graph const& statements) {
  graph_ = &statements;
  homes_.clear();
  assignments_.clear();
  count_uses();
  for (ir::graph::statement const& s : statements.statements()) {
    ir::node const& target = node(s.target);
    assignments_.push_back({home_of_array(target), target.extents, s.value});
    const core::view elements = assignments_.back().target.matrices();
    ir::composite const* const parts = node(s.value).parts;
    if (ir::overlaps_itself(elements) && (parts == nullptr || !parts->scatters)) {
      throw shape_error(fmt::format(
          "cannot assign to a {} view with strides {} and {}: some of its elements share an "
          "address",
          core::describe(elements.size), elements.row_stride, elements.col_stride));
    }
  }

  // Each value goes by way of a temporary, which the merger drops where that is safe.
  const std::size_t count = assignments_.size();
  for (std::size_t i = 0; statements.order == ir::sequence::at_once && i < count; ++i) {
    const assignment last = assignments_[i];
    assignments_.push_back(last);
    const core::view like = assignments_[i].target.matrices();
    assignments_[i].target = {plan_->temporary(like.type, like.size, layout_of(like))};
  }

  int stored = 0;
  for (current_ = 0; current_ < assignments_.size(); ++current_) {
    assignment const& s = assignments_[current_];
    const core::view target = core::stored_part(s.target.matrices());
    if (core::count(target.size) == 0) continue;
    cutter_->begin(target);
    if (current_ >= count) {
      cutter_->assign(target, cutter_->array(assignments_[current_ - count].target.elements));
      continue;
    }
    const int end = statements.statements()[current_].nodes_before;
    store_shared(std::exchange(stored, end), end);
    store(s, /*is_target=*/true);
  }
}

// Whoever uses a view uses what it shows.
void lowering::count_uses() {
  facts_.assign(graph_->nodes().size(), {});
  for (ir::graph::statement const& s : graph_->statements()) {
    if (core::count(core::size_of(node(s.target).extents)) > 0) ++facts_[s.value].uses;
  }
  for (auto id = static_cast<int>(facts_.size()); id-- > 0;) {
    ir::node const& n = node(id);
    facts& own = facts_[id];
    own.is_needed = own.is_needed || own.uses > 0;
    if (!own.is_needed) continue;
    for (const int input : n.operands()) {
      facts_[input].is_needed = true;
      if (n.code != op::result) facts_[input].uses += n.code == op::view ? own.uses : 1;
    }
  }
  for (int id = 0, numbers = 0; facts & own : facts_) {
    ir::node const& n = node(id++);
    if (ir::is_number(n.code)) own.number = numbers++;
    own.has_product = n.code == op::product;
    for (const int input : n.operands())
      own.has_product = own.has_product || facts_[input].has_product;
  }
}

/// Stores those of some nodes that are used twice, or that end a long chain.
void lowering::store_shared(int first, int end) {
  for (int id = first; id < end; ++id) {
    ir::node const& n = node(id);
    facts& own = facts_[id];
    if (!own.is_needed || own.home >= 0) continue;
    for (const int input : n.operands()) own.depth = std::max(own.depth, facts_[input].depth + 1);
    if (own.depth < deepest && (own.uses < 2 || is_free(n))) continue;
    ir::is_stored_first(n.code) ? compute(id) : settle(id, evaluate(id));
    own.depth = 0;
  }
}

void lowering::settle(int id, home const& where) {
  facts_[id].home = static_cast<int>(homes_.size());
  homes_.push_back(where);
}

lowering::home lowering::home_of_array(ir::node const& n) const {
  core::view const& elements = graph_->arrays()[n.array];
  if (n.window < 0) return {elements};
  window places = graph_->windows()[n.window];
  places.offset = elements.offset;
  return {elements, places};
}

void lowering::store(assignment const& statement, bool is_target) {
  ir::node const& n = node(statement.value);
  placement where{.at = core::stretched(n.layout(), statement.extents), .is_target = is_target};
  core::view target = statement.target.matrices();
  const bool has_own_axes = n.extents == statement.extents && n.window < 0 && n.code != op::index &&
                            !ir::is_elementwise(n.code) && !ir::is_reduction(n.code) &&
                            n.code != op::gather && (n.count > 0 || n.code == op::array);
  if (const auto places = statement.target.places; places && !has_own_axes) {
    survey found{{*places}};
    if (!is_matrix(statement.extents)) look_at(statement.value, where.at, found);
    const iteration_space space = elementwise_space(found.all(), found.has_matrices);
    where.at = core::permuted(where.at, space.order);
    where.fold = space.fold;
    target =
        core::view_of(space.fold(core::permuted(*places, space.order)).value_or(window()), target);
  }
  target = core::stored_part(target);
  if (is_target) target_ = target;
  const int term = lower(statement.value, where);
  if (statement.is_done) return;

  // Storing converts by itself, and a product is best left as the root of its kernel.
  ir::instruction const& root = (*cutter_)[term].step;
  cutter_->assign(target,
                  root.code == op::cast && root.type == target.type ? root.inputs[0] : term);
}

lowering::home lowering::evaluate(int id) {
  ir::node const& n = node(id);
  const home result{plan_->temporary(n.result(), core::size_of(n.extents)), n.layout()};
  if (core::is_temporary(result.elements)) store({result, n.extents, id}, /*is_target=*/false);
  return result;
}

void lowering::compute(int id) {
  ir::node const& n = node(id);
  if (ir::is_reduction(n.code)) return compute_reduction(id);
  if (n.code == op::composite || n.code == op::result)
    return compute_composite(n.code == op::result ? n.inputs[0] : id);

  ir::instruction step{.code = n.code, .type = n.type, .custom = n.custom};
  for (const int input : n.operands()) step.add(lower(input, {node(input).layout()}));
  cutter_->need({});
  settle(id, {n.code == op::call
                  ? cutter_->call(step, core::size_of(n.extents))
                  : cutter_->impose(n.value.as<detail::structure_kind>(), step.inputs[0])});
}

// Axes that cannot be joined take a pass each, since sums of sums, and means of means, are the
// same. A place is not, so for that the operand is first stored.
void lowering::compute_reduction(int id) {
  ir::node const& n = node(id);
  const auto axes = n.value.as<core::axis_set>();
  window layout = node(n.inputs[0]).layout();
  std::optional<home> operand;
  while (true) {
    survey found;
    operand ? found.windows.push_back(operand->addresses(layout.extents))
            : look_at(n.inputs[0], layout, found);
    if (finds_place(n) || found.windows.empty())
      found.windows.push_back(places_along(layout, axes));
    const iteration_space space = reduction_space(found.all(), axes);
    const core::per_axis left = core::collapsed(layout.extents, space.reduced);
    if (left == n.extents) return settle(id, reduce(n, operand, layout, space));
    if (finds_place(n)) {
      operand = evaluate(n.inputs[0]);
    } else {
      operand = reduce(n, operand, layout, space);
      layout = operand->addresses(left);
    }
  }
}

/// One pass over the node's operand, or over what is `stored` in its place.
lowering::home lowering::reduce(ir::node const& n, std::optional<home> const& stored,
                                window const& layout, iteration_space const& space) {
  const placement where{core::permuted(layout, space.order), space.fold};
  const bool is_whole = space.reduced == core::all_axes;
  const shape size = where.size();
  const core::view sums =
      plan_->temporary(n.result(), is_whole ? shape{1, 1} : shape{size.rows, 1, size.batches});
  if (core::is_temporary(sums)) {
    const home places{
        {.type = element_type::i64}, places_along(layout, space.reduced), /*is_index=*/true};
    // NOLINTBEGIN(*-optional-access): the space was chosen to suit them.
    ir::instruction step{.code = n.code, .type = n.type, .custom = n.custom};
    step.add(stored ? load(*stored, layout, where).value() : lower(n.inputs[0], where));
    if (finds_place(n)) step.add(load(places, layout, where).value());
    // NOLINTEND(*-optional-access)
    cutter_->need({});
    cutter_->reduce_into(sums, step, is_whole);
  }
  if (is_whole) return {core::everywhere(sums, sums.size)};
  return {sums, core::dense(core::collapsed(layout.extents, space.reduced), space.order)};
}

}  // namespace atidlas::planning

// NOLINTEND(misc-no-recursion)
