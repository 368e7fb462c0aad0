// Operations of several kernels: where their operands and results lie, and the kernels themselves.

#include <algorithm>

#include "ir/overlap.hpp"
#include "planner/builder.hpp"
#include "planner/layout.hpp"
#include "planner/lowering.hpp"
#include "planner/scales.hpp"

namespace atidlas::planning {

using core::window;
using ir::op;

// Results that the next statements only store, one each, are computed in those targets.
void lowering::compute_composite(int id) {
  ir::node const& n = node(id);
  boost::container::static_vector<core::view, detail::most_operands> operands;
  for (const int input : n.operands().first(n.count - 1)) {
    // One matrix serves a whole batch as it is.
    window at = node(input).layout();
    if (at.size().batches > 1)
      at.extents = core::with_matrix(n.extents, core::matrix_of(at.extents));
    const int term = cutter_->as_array(lower(input, {at}));
    operands.push_back((*cutter_)[term].view);
  }
  const int last = n.operands().back();
  const int start = lower(last, {core::stretched(node(last).layout(), n.extents)});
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
      results.push_back(plan_->temporary(node(at).type, core::size_of(node(at).extents),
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
  std::optional<window> at = core::stretched(node(value).layout(), statement.extents);
  for (; at && node(value).code == op::view; value = node(value).inputs[0])
    at = core::compose(*at, node(value).layout(), graph_->windows()[node(value).window]);
  const core::view target = statement.target.matrices();
  if (value != id || facts_[id].uses != 1 || !core::is_plain(target) ||
      target.type != node(id).type)
    return std::nullopt;
  if (at == node(id).layout()) return target;
  if (at == core::transposed(node(id).layout())) return transposed(target);
  return std::nullopt;
}

void cutter::compose(ir::composite const& operation, std::span<const core::view> results,
                     std::span<const core::view> operands, int start) {
  core::view const& first = results[0];
  if (core::count(first.size) == 0) return;
  if (operation.is_linear && is_scaled_by_zero(terms_, start))
    return assign(first, uniform({first.type}, first.size));
  if (!terms_[start].is(first)) assign(first, start);
  operation.decompose(*this, results, operands);
}

bool cutter::update(ir::definition const& kernels, core::view const& target,
                    std::span<const core::view> operands) {
  ir::kernel& k = plan_->append();
  builder(k, target.size).update(kernels, target, operands);
  specialize(k, kind_);
  if (advice_.takes_whole(k)) return true;
  plan_->drop_last();
  return false;
}

void cutter::subtract_product(core::view const& c, core::view const& a, core::view const& b) {
  const int product = product_of(c.type, array(a), array(b));
  emit(c, apply(op::subtract, c.type, {array(c), product}));
}

void cutter::enumerate(core::view const& column) {
  emit(column, index({.type = element_type::i64, .size = column.size, .col_stride = 0}));
}

}  // namespace atidlas::planning
