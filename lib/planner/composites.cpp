// Operations of several kernels: where their operands and results lie, and the kernels themselves.

#include <algorithm>
#include <bit>
#include <boost/container/static_vector.hpp>

#include "ir/overlap.hpp"
#include "planner/builder.hpp"
#include "planner/layout.hpp"
#include "planner/lowering.hpp"
#include "planner/scales.hpp"

namespace atidlas::planning {
namespace {

using core::window;
using ir::op;
using views = boost::container::static_vector<core::view, detail::most_operands>;

std::span<const core::view> all_of(views const& some) { return {some.data(), some.size()}; }

bool overlaps_any(core::view const& v, views const& others) {
  return std::ranges::any_of(others, [&](core::view const& o) { return ir::may_overlap(v, o); });
}

/// The nodes of a composite's results are consecutive, and this is the one after them.
int end_of_results(std::span<const ir::node> nodes, int first) {
  int end = first + 1;
  while (end < std::ssize(nodes) && nodes[end].code == op::result) ++end;
  return end;
}

/// The elements `at` in the memory of `base`, with a column for each line, if strides can say it.
std::optional<core::view> as_lines(window const& at, core::view const& base,
                                   iteration_space const& space) {
  const std::optional<window> folded = space.fold(core::permuted(at, space.order));
  if (!folded) return std::nullopt;
  return core::view_of(core::transposed(*folded), base);
}

/// The layout in which neighbours belong to neighbouring lines.
core::axis_order interleaved(iteration_space const& space) {
  core::axis_order order = space.order;
  for (int at = core::col_axis; at > core::col_axis - space.fold.row_axes; --at)
    std::swap(order.at(at), order.at(at - 1));
  return order;
}

}  // namespace

// Results that the next statements only store, one each, are computed in those targets.
void lowering::compute_composite(int id) {
  node(id).parts->works == ir::composition::by_lines ? compute_by_lines(id)
                                                     : compute_by_matrices(id);
}

void lowering::compute_by_matrices(int id) {
  ir::node const& n = node(id);
  const bool is_in_place = n.parts->works == ir::composition::in_place;
  views operands;
  for (const int input : n.operands().first(n.count - (is_in_place ? 1 : 0))) {
    // One matrix serves a whole batch as it is.
    window at = node(input).layout();
    if (at.size().batches > 1)
      at.extents = core::with_matrix(n.extents, core::matrix_of(at.extents));
    const int term = cutter_->as_array(lower(input, {at}));
    operands.push_back((*cutter_)[term].view);
  }
  const int last = n.operands().back();
  const int start =
      is_in_place ? lower(last, {core::stretched(node(last).layout(), n.extents)}) : -1;
  const auto order = is_in_place ? (*cutter_)[start].order() : layout_of(operands.back());
  cutter_->need({});

  views results;
  std::size_t next = current_;
  for (int at = id; at < end_of_results(graph_->nodes(), id); ++at) {
    const window layout = node(at).layout();
    const std::optional<window> seen = sole_use(next, at);
    std::optional<core::view> target;
    if (seen == layout || seen == core::transposed(layout)) {
      target = assignments_[next].target.matrices();
      if (seen != layout) target = transposed(*target);
    }
    if (target && !overlaps_any(*target, results) &&
        (n.parts->scatters || !overlaps_any(*target, operands))) {
      assignments_[next++].is_done = true;
    } else {
      target = plan_->temporary(node(at).type, layout.size(), order);
    }
    results.push_back(*target);
    settle(at, {*target});
  }
  // A scatter may write few of its target's elements, so it is the operand that is set aside.
  for (core::view& v : operands) {
    if (overlaps_any(v, results)) v = cutter_->evaluate(cutter_->array(v));
  }
  cutter_->compose(n, all_of(results), all_of(operands), start);
}

void lowering::compute_by_lines(int id) {
  ir::node const& n = node(id);
  const int axis = std::bit_cast<ir::attributes>(n.value).axis;
  const int last = n.operands().back();
  survey found;
  look_at(last, node(last).layout(), found);
  if (found.windows.empty()) found.windows.push_back(node(last).layout());
  // The axis is to be told from others of extent 1, as another operand may be longer along it.
  for (window& w : found.windows) w.extents[axis] = std::max<std::int64_t>(w.extents[axis], 2);
  const iteration_space space =
      reduction_space(found.all(), 1U << axis, found.windows[0], batching::one_by_one);

  views operands;
  for (const int input : n.operands()) {
    const int term = lower(input, {core::permuted(node(input).layout(), space.order), space.fold});
    cutter_->need({});
    const bool is_ready =
        (*cutter_)[term].code() == op::array && core::is_plain((*cutter_)[term].view);
    operands.push_back(transposed(is_ready ? (*cutter_)[term].view : cutter_->evaluate(term)));
  }
  const bool are_interleaved = layout_of(operands.back()) == layout::row_major;

  views results;
  std::size_t next = current_;
  for (int at = id; at < end_of_results(graph_->nodes(), id); ++at) {
    ir::node const& result = node(at);
    std::optional<window> places = sole_use(next, at);
    std::optional<core::view> target;
    if (places) {
      assignment const& s = assignments_[next];
      places = core::invert(*places, result.layout(), s.target.addresses(s.extents));
      if (places) target = as_lines(*places, s.target.elements, space);
    }
    if (target && !overlaps_any(*target, results) && !overlaps_any(*target, operands)) {
      assignments_[next++].is_done = true;
    } else {
      places = core::dense(result.extents, are_interleaved ? interleaved(space) : space.order);
      target = as_lines(*places, plan_->temporary(result.type, places->size()), space);
    }
    results.push_back(target.value());  // NOLINT(*-optional-access): a dense window folds.
    settle(at, {results.back(), places});
  }
  cutter_->compose(n, all_of(results), all_of(operands), -1);
}

/// The elements of a node that a statement stores, if it converts none, and nothing else uses them.
std::optional<window> lowering::sole_use(std::size_t statement, int id) const {
  if (statement >= graph_->statements().size()) return std::nullopt;
  assignment const& s = assignments_[statement];
  int value = s.value;
  std::optional<window> at = core::stretched(node(value).layout(), s.extents);
  for (; at && node(value).code == op::view; value = node(value).inputs[0])
    at = core::compose(*at, node(value).layout(), graph_->windows()[node(value).window]);
  core::view const& target = s.target.elements;
  if (value != id || facts_[id].uses != 1 || !core::is_plain(target) ||
      target.type != node(id).type)
    return std::nullopt;
  return at;
}

void cutter::compose(ir::formula const& how, std::span<const core::view> results,
                     std::span<const core::view> operands, int start) {
  core::view const& first = results[0];
  if (core::count(first.size) == 0) return;
  if (how.parts->is_linear && is_scaled_by_zero(terms_, start))
    return assign(first, uniform({first.type}, first.size));
  if (start >= 0 && !terms_[start].is(first)) assign(first, start);
  how.parts->decompose(*this, results, operands, std::bit_cast<ir::attributes>(how.value));
}

bool cutter::update(ir::definition const& kernels, core::view const& target,
                    std::span<const core::view> operands,
                    std::initializer_list<std::int64_t> numbers) {
  ir::kernel& k = plan_->append();
  builder(k, target.size).update(kernels, target, operands);
  for (const std::int64_t each : numbers)
    k.scalars.push_back({element_type::i64, ir::scalar_bits(each)});
  specialize(k, kind_);
  if (advice_.takes_whole(k)) return true;
  plan_->drop_last();
  return false;
}

void cutter::call(ir::definition const& kernels, core::view const& target,
                  std::span<const core::view> operands) {
  ir::instruction step{.code = op::call, .type = target.type, .custom = &kernels};
  for (core::view const& v : operands) step.add(array(v));
  add(step, target.size);
  emit(target, last());
}

void cutter::multiply(core::view const& c, core::view const& a, core::view const& b) {
  emit(c, product_of(c.type, array(a), array(b)));
}

void cutter::fill(core::view const& target, bool is_identity) {
  constexpr element_type i64 = element_type::i64;
  if (is_identity) {
    const int distance = index({.type = i64, .size = target.size, .col_stride = -1});
    emit(target, apply(op::equal, i64, {distance, uniform({i64}, target.size)}));
  } else {
    emit(target, uniform({target.type}, target.size));
  }
}

void cutter::subtract_product(core::view const& c, core::view const& a, core::view const& b) {
  const int product = product_of(c.type, array(a), array(b));
  emit(c, apply(op::subtract, c.type, {array(c), product}));
}

// A gather reads one run of memory, so that its kernel's axes can be joined and split freely.
void cutter::permute_rows(core::view const& target, core::view const& source,
                          core::view const& order) {
  constexpr element_type i64 = element_type::i64;
  const core::view from = core::is_plain(source) ? source : evaluate(array(source));
  const auto [first, last] = core::address_range(from);
  core::view run = core::everywhere(from, {last - first + 1, 1});
  run.offset = first;
  run.row_stride = 1;
  const core::view tops{.type = i64,
                        .size = target.size,
                        .offset = from.offset - first,
                        .row_stride = 0,
                        .col_stride = from.col_stride,
                        .batch_stride = from.batch_stride,
                        .outer = from.outer};
  const int rows = array(core::repeated(order, target.size));
  const int stride = uniform({i64, ir::scalar_bits(from.row_stride)}, target.size);
  const int down = apply(op::multiply, i64, {rows, stride});
  const int addresses = apply(op::add, i64, {down, index(tops)});
  emit(target, gather(op::gather, array(run), addresses, std::nullopt));
}

void cutter::resolve_indices(core::view const& target, core::view const& indices,
                             std::int64_t extent) {
  constexpr element_type i64 = element_type::i64;
  const int given = array(indices);
  const int bound = uniform({i64, ir::scalar_bits(extent)}, target.size);
  emit(target, apply(op::checked_index, i64, {given, bound}));
}

core::view cutter::normalize_rows(core::view const& rows) {
  constexpr element_type i32 = element_type::i32;
  const core::view largest = plan_->temporary(i32, {rows.size.rows, 1, rows.size.batches});
  ir::instruction step{op::max, i32};
  step.add(apply(op::exponent, rows.type, {array(rows)}));
  reduce_into(largest, step, /*whole=*/core::count(largest.size) == 1);
  const int powers = apply(op::negate, i32, {array(core::repeated(largest, rows.size))});
  emit(rows, apply(op::ldexp, rows.type, {array(rows), powers}));
  return largest;
}

void cutter::ldexp(core::view const& target, core::view const& source,
                   core::view const& exponents) {
  emit(target, apply(op::ldexp, source.type, {array(source), array(exponents)}));
}

void cutter::copy(core::view const& target, core::view const& source) {
  emit(target, array(source));
}

core::view cutter::temporary(element_type type, shape size, layout order) {
  return plan_->temporary(type, size, order);
}

}  // namespace atidlas::planning
