#include <algorithm>
#include <utility>

#include "planner/lowering.hpp"

// The lowering of reductions: to kernels or, where each has few terms, to elementwise work.

// All recursion here goes down to stored nodes, and the way there is bounded.
// NOLINTBEGIN(misc-no-recursion)

namespace atidlas::planning {
namespace {

using core::axis_set;
using core::window;
using ir::op;

/// Up to this many, terms along axes that cannot be joined are better written out.
constexpr std::int64_t most_scattered_terms = 32;
/// Up to this many results that share dear work are computed by one work-item.
constexpr std::int64_t most_siblings = 4;

bool finds_place(ir::node const& n) { return ir::info(n.code).result == ir::yields::place; }

/// The place of each element among those that are reduced with it.
window places_along(window const& layout, axis_set axes) {
  if (axes == core::all_axes) return layout;
  return core::stretched(core::dense(core::collapsed(layout.extents, ~axes)), layout.extents);
}

window slice(window w, int axis, std::int64_t index) {
  w.offset += index * std::exchange(w.strides[axis], 0);
  w.extents[axis] = 1;
  return w;
}

ir::scalar real_number(element_type type, double value) {
  return {type, type == element_type::f64 ? ir::scalar_bits(value)
                                          : ir::scalar_bits(static_cast<float>(value))};
}

}  // namespace

void lowering::compute_reduction(int id) {
  ir::node const& n = node(id);
  const window layout = node(n.inputs[0]).layout();
  frame terms{layout, core::stretched(n.layout(), layout.extents), n.value.as<axis_set>()};
  const survey found = explore(n.inputs[0], terms, /*may_split=*/!finds_place(n));
  const axis_set left = terms.reduced & ~space_for(n, terms, found).reduced;
  if (core::collapsed(terms.at.extents, left) != terms.at.extents && !facts_[id].is_repeated &&
      can_unroll(id, most_scattered_terms)) {
    facts_[id].is_unrolled = true;
    return settle(id, evaluate(id));
  }

  const core::view results = plan_->temporary(n.result(), core::size_of(n.extents));
  settle(id, terms.reduced == core::all_axes ? home{core::everywhere(results, results.size)}
                                             : home{results, n.layout()});
  if (!core::is_temporary(results)) return;
  // The merger joins the slices' kernels, which then compute what they have in common once.
  for (int axis = 0; axis < core::most_axes && !finds_place(n); ++axis) {
    const std::int64_t siblings = terms.at.extents[axis];
    if (!core::contains(found.repeats & ~terms.reduced, axis) || siblings > most_siblings) continue;
    for (std::int64_t i = 0; i < siblings; ++i)
      reduce(n, {slice(terms.at, axis, i), slice(terms.results, axis, i), terms.reduced}, results);
    return;
  }
  reduce(n, terms, results);
}

iteration_space lowering::space_for(ir::node const& n, frame const& terms, survey found) const {
  if (finds_place(n) || found.windows.empty())
    found.windows.push_back(places_along(terms.at, terms.reduced));
  found.windows.push_back(terms.results);
  return reduction_space(found.all(), terms.reduced, terms.results, batching_);
}

// Axes that cannot be joined take a pass each, since sums of sums, and means of means, are the
// same. A place is not, so for that the operand is first stored.
void lowering::reduce(ir::node const& n, frame terms, core::view const& results) {
  std::optional<home> stored;
  while (true) {
    survey found;
    stored ? found.windows.push_back(stored->addresses(terms.at.extents))
           : look_at(n.inputs[0], terms.at, found);
    const iteration_space space = space_for(n, terms, found);
    const core::per_axis left = core::collapsed(terms.at.extents, space.reduced);
    if (left == core::collapsed(left, terms.reduced)) return pass(n, stored, terms, space, results);
    if (finds_place(n)) {
      stored = evaluate(n.inputs[0]);
    } else {
      const home partial{plan_->temporary(n.result(), core::size_of(left)),
                         core::dense(left, space.order)};
      pass(n, stored, {terms.at, partial.addresses(left)}, space, partial.elements);
      stored = partial;
      terms.at = partial.addresses(left);
      terms.results.extents = left;
    }
  }
}

/// One kernel, which reads the node's operand or what is `stored` in its place.
void lowering::pass(ir::node const& n, std::optional<home> const& stored, frame const& terms,
                    iteration_space const& space, core::view const& results) {
  if (!core::is_temporary(results)) return;
  const placement where{core::permuted(terms.at, space.order), space.fold};
  const window each_once{core::collapsed(terms.at.extents, space.reduced), terms.results.strides,
                         terms.results.offset};
  // NOLINTBEGIN(*-optional-access): the space was chosen to suit them.
  ir::instruction step{.code = n.code, .type = n.type, .custom = n.custom};
  step.add(stored ? load(*stored, terms.at, where).value() : lower(n.inputs[0], where));
  if (finds_place(n)) {
    const home places{
        {.type = element_type::i64}, places_along(terms.at, space.reduced), /*is_index=*/true};
    step.add(load(places, terms.at, where).value());
  }
  cutter_->need({});
  cutter_->reduce_into(
      core::view_of(space.fold(core::permuted(each_once, space.order)).value(), results), step,
      space.reduced == core::all_axes);
  // NOLINTEND(*-optional-access)
}

lowering::operand_list lowering::terms_of(ir::node const& n) const {
  const window layout = node(n.inputs[0]).layout();
  operand_list all{{n.inputs[0], layout}};
  for (int axis = 0; axis < core::most_axes; ++axis) {
    if (layout.extents[axis] == n.extents[axis]) continue;
    for (auto const& [input, part] : std::exchange(all, {})) {
      for (std::int64_t i = 0; i < layout.extents[axis]; ++i)
        all.push_back({input, slice(part, axis, i)});
    }
  }
  return all;
}

// A mean and a norm keep in range, and keep a NaN, as their kernels do.
int lowering::combine(ir::node const& n, std::span<const int> terms) {
  cutter& out = *cutter_;
  const auto apply = [&](op code, auto... inputs) { return out.apply(code, n.type, {inputs...}); };
  const auto fold = [&](op code, auto each) {
    int all = each(terms[0]);
    for (const int term : terms.subspan(1)) all = apply(code, all, each(term));
    return all;
  };
  const auto as_is = [](int term) { return term; };
  const auto number = [&](double value) {
    return out.uniform(real_number(n.type, value), out[terms[0]].size());
  };
  switch (n.code) {
    case op::sum: return fold(op::add, as_is);
    case op::min: return fold(op::minimum, as_is);
    case op::max: return fold(op::maximum, as_is);
    case op::norm: return apply(op::maximum, fold(op::hypot, as_is), fold(op::maximum, as_is));
    default: break;
  }
  const auto count = static_cast<double>(terms.size());
  constexpr double shrinking = 1.0 / most_scattered_terms;
  const int sum = fold(op::add, as_is);
  const int shrunk =
      fold(op::add, [&](int term) { return apply(op::multiply, term, number(shrinking)); });
  const int fits = apply(op::isfinite, sum);
  return apply(op::divide, apply(op::where, fits, sum, shrunk),
               apply(op::where, fits, number(count), number(count * shrinking)));
}

}  // namespace atidlas::planning

// NOLINTEND(misc-no-recursion)
