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
  frame summed{layout, core::stretched(n.layout(), layout.extents), n.value.as<axis_set>()};
  const survey found = explore(n.inputs[0], summed, /*may_split=*/!finds_place(n));
  const axis_set left = summed.reduced & ~space_for(n, summed, found).reduced;
  if (core::collapsed(summed.at.extents, left) != summed.at.extents && !facts_[id].is_repeated &&
      can_unroll(id, most_scattered_terms)) {
    facts_[id].is_unrolled = true;
    return settle(id, evaluate(id));
  }

  const core::view results = plan_->temporary(n.result(), core::size_of(n.extents));
  settle(id, summed.reduced == core::all_axes ? home{core::everywhere(results, results.size)}
                                              : home{results, n.layout()});
  if (!core::is_temporary(results)) return;
  // The merger joins the slices' kernels, which then compute what they have in common once.
  const bool can_be_sliced =
      !finds_place(n) && facts_[n.inputs[0]].inlined.cost <= ir::kernel::most_instructions;
  for (int axis = 0; axis < core::most_axes && can_be_sliced; ++axis) {
    const std::int64_t siblings = summed.at.extents[axis];
    if (!core::contains(found.repeats & ~summed.reduced, axis) || siblings > most_siblings)
      continue;
    for (std::int64_t i = 0; i < siblings; ++i)
      reduce(n, {slice(summed.at, axis, i), slice(summed.results, axis, i), summed.reduced},
             results);
    return;
  }
  reduce(n, summed, results);
}

iteration_space lowering::space_for(ir::node const& n, frame const& summed, survey found) const {
  if (finds_place(n) || found.windows.empty())
    found.windows.push_back(places_along(summed.at, summed.reduced));
  found.windows.push_back(summed.results);
  return reduction_space(found.all(), summed.reduced, summed.results, batching_);
}

// Axes that cannot be joined take a pass each, since sums of sums, and means of means, are the
// same. A place is not, so for that the operand is first stored.
void lowering::reduce(ir::node const& n, frame summed, core::view const& results) {
  std::optional<home> stored;
  while (true) {
    survey found;
    stored ? found.windows.push_back(stored->addresses(summed.at.extents))
           : look_at(n.inputs[0], summed.at, found);
    const iteration_space space = space_for(n, summed, found);
    const core::per_axis left = core::collapsed(summed.at.extents, space.reduced);
    if (left == core::collapsed(left, summed.reduced))
      return pass(n, stored, summed, space, results);
    if (finds_place(n)) {
      stored = evaluate(n.inputs[0]);
    } else {
      const home partial{plan_->temporary(n.result(), core::size_of(left)),
                         core::dense(left, space.order)};
      pass(n, stored, {summed.at, partial.addresses(left)}, space, partial.elements);
      stored = partial;
      summed.at = partial.addresses(left);
      summed.results.extents = left;
    }
  }
}

/// One kernel, which reads the node's operand or what is `stored` in its place.
void lowering::pass(ir::node const& n, std::optional<home> const& stored, frame const& summed,
                    iteration_space const& space, core::view const& results) {
  if (!core::is_temporary(results)) return;
  const placement where{core::permuted(summed.at, space.order), space.fold};
  const window each_once{core::collapsed(summed.at.extents, space.reduced), summed.results.strides,
                         summed.results.offset};
  // NOLINTBEGIN(*-optional-access): the space was chosen to suit them.
  ir::instruction step{.code = n.code, .type = n.type, .custom = n.custom};
  step.add(stored ? load(*stored, summed.at, where).value() : lower(n.inputs[0], where));
  if (finds_place(n)) {
    const home places{
        {.type = element_type::i64}, places_along(summed.at, space.reduced), /*is_index=*/true};
    step.add(load(places, summed.at, where).value());
  }
  cutter_->need({});
  cutter_->reduce_into(
      core::view_of(space.fold(core::permuted(each_once, space.order)).value(), results), step,
      space.reduced == core::all_axes);
  // NOLINTEND(*-optional-access)
}

lowering::operand_list lowering::terms_of(ir::node const& n) const {
  const window layout = node(n.inputs[0]).layout();
  const window steps{core::collapsed(layout.extents, ~n.value.as<axis_set>()), layout.strides};
  window part{n.extents};
  for (int axis = 0; axis < core::most_axes; ++axis)
    part.strides[axis] = n.extents[axis] > 1 ? layout.strides[axis] : 0;
  operand_list all;
  for (std::int64_t number = 0; number < steps.count(); ++number) {
    part.offset = 0;
    for (std::int64_t axis = core::most_axes, rest = number; axis-- > 0;
         rest /= steps.extents[axis])
      part.offset += rest % steps.extents[axis] * steps.strides[axis];
    all.emplace_back(n.inputs[0], part);
  }
  return all;
}

// As in their kernels, a sum is never -0, and a mean and a norm keep in range and keep a NaN.
int lowering::combine(ir::node const& n, std::span<const int> parts) {
  cutter& out = *cutter_;
  const auto apply = [&](op code, auto... inputs) { return out.apply(code, n.type, {inputs...}); };
  const auto fold = [&](op code, auto each) {
    int all = each(parts[0]);
    for (const int term : parts.subspan(1)) all = apply(code, all, each(term));
    return all;
  };
  const auto as_is = [](int term) { return term; };
  const shape size = out[parts[0]].size();
  const auto number = [&](double value) { return out.uniform(real_number(n.type, value), size); };
  const auto total = [&] {
    return apply(op::add, fold(op::add, as_is), out.uniform({n.type}, size));
  };
  switch (n.code) {
    case op::sum: return total();
    case op::min: return fold(op::minimum, as_is);
    case op::max: return fold(op::maximum, as_is);
    case op::norm: return apply(op::maximum, fold(op::hypot, as_is), fold(op::maximum, as_is));
    default: break;
  }
  const auto count = static_cast<double>(parts.size());
  constexpr double shrinking = 1.0 / most_scattered_terms;
  const int sum = total();
  const int shrunk =
      fold(op::add, [&](int term) { return apply(op::multiply, term, number(shrinking)); });
  const int fits = apply(op::isfinite, sum);
  return apply(op::divide, apply(op::where, fits, sum, shrunk),
               apply(op::where, fits, number(count), number(count * shrinking)));
}

}  // namespace atidlas::planning

// NOLINTEND(misc-no-recursion)
