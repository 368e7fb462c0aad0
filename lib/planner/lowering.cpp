#include "planner/lowering.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atidlas/error.hpp>

#include "core/element_types.hpp"
#include "core/text.hpp"
#include "ir/overlap.hpp"

// All recursion here goes down to stored nodes, and `deepest` bounds the way there.
// NOLINTBEGIN(misc-no-recursion)

namespace atidlas::planning {
namespace {

using core::col_axis;
using core::row_axis;
using core::window;
using ir::op;

/// About as much as one kernel holds.
constexpr int deepest = 240;

/// Whether a node is as cheap to make again as to load.
bool is_free(ir::node const& n) { return n.count == 0 || n.code == op::view; }

/// The axes of a target as a kernel iterates over them: a single line is a column, a matrix stays
/// as it is, and the batch has the longest steps.
core::axis_order iteration_order(window const& target) {
  core::axis_order order = order_of(target);
  if (target.extents[order[row_axis]] == 1 || order[row_axis] > order[col_axis])
    std::swap(order[row_axis], order[col_axis]);
  return order;
}

/// Whether `at` is the transpose of `layout`, if it is that or `layout` itself. Either may be
/// repeated for a batch.
std::optional<bool> is_transpose(window const& at, window const& layout) {
  const auto is_whole = [&](window const& seen) {
    return seen == stretched(layout, seen.extents) && seen.size().rows == layout.size().rows &&
           seen.size().cols == layout.size().cols &&
           core::broadcast(seen.extents, layout.extents) == seen.extents;
  };
  if (is_whole(at)) return false;
  if (is_whole(transposed(at))) return true;
  return std::nullopt;
}

/// Storing converts by itself, and a product is best left as the root of its kernel.
int unconverted(cutter const& terms, int root, element_type stored_as) {
  ir::instruction const& step = terms[root].step;
  return step.code == op::cast && step.type == stored_as ? step.inputs[0] : root;
}

}  // namespace

void lowering::lower(ir::graph const& statements) {
  graph_ = &statements;
  homes_.clear();
  assignments_.clear();
  count_uses();
  for (ir::graph::statement const& s : statements.statements()) {
    ir::node const& target = node(s.target);
    assignments_.push_back(prepare(home_of_array(target), target.extents, s.value));
    core::view const& elements = assignments_.back().target;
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
    assignments_.push_back(assignment(assignments_[i]));
    core::view& held = assignments_[i].target;
    held = plan_->temporary(held.type, held.size, layout_of(held));
  }

  int stored = 0;
  for (current_ = 0; current_ < assignments_.size(); ++current_) {
    assignment const& s = assignments_[current_];
    if (core::count(s.target.size) == 0) continue;
    target_ = core::stored_part(s.target);
    cutter_->begin(target_);
    if (current_ >= count) {
      cutter_->assign(target_, cutter_->array(assignments_[current_ - count].target));
      continue;
    }
    const int end = statements.statements()[current_].nodes_before;
    store_shared(std::exchange(stored, end), end);
    const int term = lower(s.value, {.at = s.at, .is_target = true});
    if (!s.is_done) cutter_->assign(target_, unconverted(*cutter_, term, target_.type));
  }
}

// Whoever uses a view uses what it shows.
void lowering::count_uses() {
  facts_.assign(graph_->nodes().size(), {});
  for (ir::graph::statement const& s : graph_->statements()) {
    if (core::count(core::shape_of(node(s.target).extents)) > 0) ++facts_[s.value].uses;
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
  for (int id = 0; facts & own : facts_) {
    ir::node const& n = node(id++);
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

lowering::home lowering::temporary_for(ir::node const& n) {
  return {plan_->temporary(n.result(), core::shape_of(n.extents)), n.layout()};
}

lowering::assignment lowering::prepare(home const& target, core::per_axis const& extents,
                                       int value) const {
  ir::node const& n = node(value);
  const window at = stretched(n.layout(), extents);
  if (!target.places) return {target.elements, value, at};

  const bool has_own_axes = n.extents == extents && n.window < 0 && !ir::is_elementwise(n.code) &&
                            (n.count > 0 || n.code == op::array);
  const core::axis_order order = has_own_axes ? core::c_order : iteration_order(*target.places);
  return {view_of(permuted(*target.places, order), target.elements), value, permuted(at, order)};
}

/// Computes a node into a temporary that has its layout.
lowering::home lowering::evaluate(int id) {
  const home result = temporary_for(node(id));
  if (!core::is_temporary(result.elements)) return result;
  const assignment own = prepare(result, node(id).extents, id);
  cutter_->assign(own.target, unconverted(*cutter_, lower(id, {own.at}), own.target.type));
  return result;
}

int lowering::lower(int id, placement const& where) {
  ir::node const& n = node(id);
  if (facts_[id].home < 0 && ir::is_stored_first(n.code)) compute(id);
  const std::optional<int> term =
      facts_[id].home >= 0 ? load(homes_[facts_[id].home], n, where) : fuse(id, where);
  // Any window on the layout is one on a temporary too.
  return term ? *term : load(evaluate(id), n, where).value();  // NOLINT(*-optional-access)
}

std::optional<int> lowering::load(home const& from, ir::node const& n, placement const& where) {
  const window layout = n.layout();
  core::view v = from.elements;
  if (const auto turns = from.places ? std::nullopt : is_transpose(where.at, layout)) {
    if (*turns) v = transposed(v);
    if (v.size.batches == 1) v.batch_stride = 0;
    v.size = where.at.size();
  } else {
    const auto places = compose(where.at, layout, from.places.value_or(core::window_of(v)));
    if (!places || !core::is_plain(v)) return std::nullopt;
    v = view_of(*places, v);
  }
  const bool is_index = n.code == op::index && !core::is_temporary(v);
  if (is_index && v.batch_stride != 0) return std::nullopt;

  if (const auto along = where.along) {
    // Above the main diagonal an element's row indexes the vector, and below it its column.
    v.col_stride = 0;
    if (along->number < 0) v = transposed(v);
    v.stored = {.below = -along->number, .above = along->number};
    if (along->transposed) v = transposed(v);
    v.size = along->size;
  }
  return is_index ? cutter_->index(v) : cutter_->array(v);
}

std::optional<int> lowering::fuse(int id, placement const& where) {
  ir::node const& n = node(id);
  switch (n.code) {
    case op::scalar:
    case op::constant: return cutter_->uniform({n.type, n.value, id}, where.size(), n.code);
    case op::index:
      // An index is the address in a view that has no memory.
      return load({{.type = n.type,
                    .size = core::shape_of(n.extents),
                    .col_stride = n.value.as<std::int64_t>()}},
                  n, where);
    case op::array: {
      const std::optional<int> term = load(home_of_array(n), n, where);
      return term && where.is_target && core::is_banded(target_) ? within_target(*term) : term;
    }
    case op::view: {
      const auto at = compose(where.at, n.layout(), graph_->windows()[n.window]);
      if (!at) return std::nullopt;
      return lower(n.inputs[0], {*at, where.along, where.is_target});
    }
    default:
      return ir::is_elementwise(n.code) ? fuse_elementwise(n, where) : fuse_matrices(n, where);
  }
}

std::optional<int> lowering::fuse_elementwise(ir::node const& n, placement const& where) {
  const window layout = n.layout();
  const auto place_of = [&](int input) {
    return compose(where.at, layout, stretched(node(input).layout(), n.extents));
  };
  if (!std::ranges::all_of(n.operands(), [&](int input) { return place_of(input).has_value(); }))
    return std::nullopt;
  ir::instruction step{.code = n.code, .type = n.type, .custom = n.custom};
  for (const int input : n.operands())
    step.add(lower(input, {*place_of(input), where.along, where.is_target}));

  cutter& terms = *cutter_;
  terms.need(where.is_target ? target_.stored : core::band{});
  const int first = step.inputs[0];
  if (n.code == op::conj) {
    if (!core::is_complex(n.type) && terms[first].step.result() == n.type) return first;
    if (core::is_complex(n.type) && terms[first].code() == op::array)
      return terms.array(conjugated(terms[first].view));
  }
  if ((n.code == op::add || n.code == op::subtract) && where.is_target &&
      facts_[assignments_[current_].value].has_product) {
    return terms.apply(n.code, n.type, {as_addend(first), as_addend(step.inputs[1])});
  }
  return terms.apply(step);
}

/// For the nodes that read their operands at other places than the result's.
std::optional<int> lowering::fuse_matrices(ir::node const& n, placement const& where) {
  const window layout = n.layout();
  const std::optional<bool> turns = is_transpose(where.at, layout);
  if (!turns || where.along) return std::nullopt;
  const auto oriented = [&](int position) {
    const window own = node(n.inputs.at(position)).layout();
    return placement{*turns ? transposed(own) : own};
  };
  const auto need = [&] { cutter_->need(where.is_target ? target_.stored : core::band{}); };

  if (n.code == op::on_diagonal) {
    const diagonal along{n.value.as<std::int64_t>(), *turns, where.size()};
    const int vector = lower(n.inputs[0], {node(n.inputs[0]).layout(), along, where.is_target});
    need();
    return cutter_->on_diagonal(vector, along.number, along.transposed);
  }
  if (where.at.count() != layout.count()) return std::nullopt;
  const int first = lower(n.inputs[0], oriented(0));
  placement other = oriented(1);
  if (n.code == op::take_row) other.at.extents = where.at.extents;
  const int second = lower(n.inputs[1], other);
  need();
  if (n.code == op::take_row)
    return cutter_->take(*turns ? op::take_col : op::take_row, first, second);
  return *turns ? cutter_->multiply(n.type, second, first)
                : cutter_->multiply(n.type, first, second);
}

/// `C` in `lower(C) = C + ...` is the target wherever it matters, and so is read in place.
int lowering::within_target(int term) {
  core::view const& v = (*cutter_)[term].view;
  const bool has_diagonal = core::contains(target_.stored, {0, 0});
  const bool agrees = ir::same_addresses(v, target_) && core::contains(v.stored, target_.stored) &&
                      (!has_diagonal || v.diagonal == target_.diagonal);
  return agrees ? cutter_->array(target_) : term;
}

/// As in BLAS, adding `0 * target` to a product does not read the target.
int lowering::as_addend(int term) {
  cutter& terms = *cutter_;
  const ir::instruction step = terms[term].step;
  if (step.code != op::multiply || step.type != core::computed_in(target_.type)) return term;
  const bool scalar_first = terms[step.inputs[0]].code() == op::scalar;
  const int beta = step.inputs[scalar_first ? 0 : 1];
  const int other = step.inputs[scalar_first ? 1 : 0];
  const bool scales_target = terms[beta].code() == op::scalar && terms[other].code() == op::array &&
                             ir::same_addresses(terms[other].view, target_);
  return scales_target ? terms.apply(op::scale_or_skip, step.type, {beta, other}) : term;
}

void lowering::compute(int id) {
  ir::node const& n = node(id);
  if (n.code == op::composite || n.code == op::result)
    return compute_composite(n.code == op::result ? n.inputs[0] : id);

  ir::instruction step{.code = n.code, .type = n.type, .custom = n.custom};
  for (const int input : n.operands()) step.add(lower_whole(input));
  cutter_->need({});
  if (n.code == op::structure) {
    settle(id, {cutter_->impose(n.value.as<detail::structure_kind>(), step.inputs[0])});
  } else if (n.code == op::call) {
    settle(id, {cutter_->call(step, core::shape_of(n.extents))});
  } else {
    settle(id, {cutter_->reduce(step, n.value.as<ir::axis_set>() == ir::all_axes)});
  }
}

// Results that the next statements only store, one each, are computed in those targets.
void lowering::compute_composite(int id) {
  ir::node const& n = node(id);
  boost::container::static_vector<core::view, detail::most_operands> operands;
  for (const int input : n.operands().first(n.count - 1)) {
    const int term = cutter_->as_array(lower_whole(input));
    operands.push_back((*cutter_)[term].view);
  }
  const int last = n.operands().back();
  const int start = lower(last, {stretched(node(last).layout(), n.extents)});
  cutter_->need({});

  boost::container::static_vector<core::view, ir::most_results> results;
  std::size_t next = current_;
  for (int at = id; at == id || (at < std::ssize(facts_) && node(at).code == op::result); ++at) {
    const auto target =
        next < graph_->statements().size() ? destination(assignments_[next], at) : std::nullopt;
    const auto overlaps = [&](core::view const& v) { return ir::may_overlap(*target, v); };
    if (target && std::ranges::none_of(results, overlaps) &&
        (n.parts->scatters || std::ranges::none_of(operands, overlaps))) {
      results.push_back(*target);
      assignments_[next++].is_done = true;
    } else {
      results.push_back(plan_->temporary(node(at).type, core::shape_of(node(at).extents),
                                         (*cutter_)[start].order()));
    }
    settle(at, {results.back()});
  }
  cutter_->compose(*n.parts, {results.data(), results.size()}, {operands.data(), operands.size()},
                   start);
}

/// The statement's target in the node's own shape, if the statement stores all of the node there
/// and nothing else uses it.
std::optional<core::view> lowering::destination(assignment const& statement, int id) const {
  int value = statement.value;
  std::optional<window> at = statement.at;
  for (; at && node(value).code == op::view; value = node(value).inputs[0])
    at = compose(*at, node(value).layout(), graph_->windows()[node(value).window]);
  core::view const& target = statement.target;
  if (!at || value != id || facts_[id].uses != 1 || !core::is_plain(target) ||
      target.type != node(id).type || at->count() != node(id).layout().count()) {
    return std::nullopt;
  }
  const std::optional<bool> turns = is_transpose(*at, node(id).layout());
  if (!turns) return std::nullopt;
  return *turns ? transposed(target) : target;
}

}  // namespace atidlas::planning

// NOLINTEND(misc-no-recursion)
