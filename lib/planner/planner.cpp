#include "planner/planner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atidlas/error.hpp>
#include <utility>

#include "core/element_types.hpp"
#include "core/text.hpp"
#include "ir/arguments.hpp"
#include "ir/operations.hpp"
#include "ir/overlap.hpp"
#include "planner/layout.hpp"

namespace atidlas::planning {
namespace {

using ir::op;

int argument_bytes(device const& on) {
  return static_cast<int>(
      std::min<std::int64_t>(on.limits().argument_bytes, ir::most_argument_bytes));
}

void check_length(std::span<const ir::statement> statements) {
  constexpr std::size_t most_nodes = 1 << 17;
  std::size_t nodes = 0;
  for (ir::statement const& s : statements) nodes += s.tree.size();
  if (nodes <= most_nodes) return;
  throw error(fmt::format(
      "cannot evaluate {} operations and operands at once: the limit is {}; assign a part first",
      nodes, most_nodes));
}

void check(ir::statement const& s) {
  core::view const& target = *s.target;
  detail::check_assignment(target.size, s.tree.back().size);
  if (ir::overlaps_itself(target) && s.tree.back().custom != &ir::put_rows()) {
    throw shape_error(fmt::format(
        "cannot assign to a {} view with strides {} and {}: some of its elements share an address",
        core::describe(target.size), target.row_stride, target.col_stride));
  }
}

}  // namespace

planner::planner(device const& on, advice choices)
    : kind_(on.kind()),
      cutter_(argument_bytes(on), on.kind(), std::move(choices), plan_),
      merger_(argument_bytes(on), on.limits().compute_units) {}

kernel_list& planner::plan(std::span<const ir::statement> statements, sequence order) {
  check_length(statements);
  plan_.clear();
  held_.clear();
  for (ir::statement const& s : statements) {
    if (core::is_temporary(*s.target)) plan_.temporary(s.target->type, s.target->size);
  }
  for (ir::statement s : statements) {
    check(s);
    // Each value goes by way of a temporary, which the merger drops where that is safe.
    if (order == sequence::at_once) {
      s.target = &held_.emplace_back(
          plan_.temporary(s.target->type, s.target->size, layout_of(*s.target)));
    }
    cut(s);
  }
  for (std::size_t i = 0; i < held_.size(); ++i)
    cut({statements[i].target, std::array{ir::leaf(held_[i])}});
  merger_.merge(plan_);
  for (ir::kernel& k : plan_.kernels()) specialize(k, kind_);
  return plan_;
}

void planner::cut(ir::statement const& s) {
  if (core::count(s.target->size) == 0) return;
  const ir::flat_tree tree = s.tree;
  target_ = core::stored_part(*s.target);
  has_product_ = std::ranges::find(tree, op::product, &ir::node::code) != tree.end();
  cutter_.begin(target_);
  if (tree.back().code == op::update) {
    if (tree.back().custom == &ir::put_rows())
      return cutter_.put_rows(target_, *tree[0].array, *tree[1].array);
    return tree.back().custom == &ir::lu()
               ? cutter_.factor_lu({target_, *tree[0].array, *tree[1].array}, 0, target_.size.cols)
               : cutter_.factor_cholesky(target_);
  }
  lowered_.clear();
  results_.resize(tree.size());
  outline_.trace(tree);
  place(tree, outline_, target_.size, placements_);

  for (std::size_t index = 0; index < tree.size(); ++index) {
    const bool repeats = outline_.past_repeat(index) != index;
    index = outline_.past_repeat(index);
    ir::node const& current = tree[index];
    placement const& where = placements_[index];
    ir::instruction step{current.code, current.type, repeats ? 0 : ir::arity(current)};
    step.custom = current.custom;
    for (int i = step.count; i-- > 0; lowered_.pop_back()) step.inputs.at(i) = lowered_.back();

    cutter_.need(where.nested || where.apart ? core::band{} : target_.stored);
    if (!where.apart) {
      lowered_.push_back(lower(current, where, step));
      continue;
    }
    int& result = results_[outline_.value(index)];
    if (!repeats) result = cutter_.array(evaluate_apart(tree, index, step));
    lowered_.push_back(cutter_.array(core::view(cutter_[result].view), where));
  }
  const bool is_solved = cutter_[lowered_.back()].is(target_) &&
                         std::ranges::count(tree, op::solve, &ir::node::code) > 0;
  if (!is_solved) cutter_.assign(target_, lowered_.back());
}

core::view planner::evaluate_apart(ir::flat_tree tree, std::size_t index,
                                   ir::instruction const& step) {
  ir::node const& current = tree[index];
  if (step.code == op::structure)
    return cutter_.impose(current.value.as<detail::structure_kind>(), step.inputs[0]);
  if (step.code == op::solve) {
    const bool is_all = std::ranges::all_of(
        tree.subspan(index + 1), [](ir::node const& n) { return n.code == op::transpose; });
    const core::view home = placements_[index].transposed ? transposed(target_) : target_;
    return cutter_.solve(step, current.size, is_all ? &home : nullptr);
  }
  if (ir::is_reduction(step.code)) return cutter_.reduce(step, detail::is_open(current.size));
  if (step.code == op::call) return cutter_.call(step, current.size);
  return cutter_.evaluate(lower(current, {.size = current.size}, step));
}

int planner::lower(ir::node const& current, placement const& where, ir::instruction const& step) {
  const int first = step.inputs[0];
  const int second = step.inputs[1];
  switch (current.code) {
    case op::array:
      if (where.vector == placement::spread::everywhere && core::count(current.size) == 0) {
        throw shape_error("a scalar that was moved from has no value until it is assigned to");
      }
      if (where.nested || !core::is_banded(target_)) return cutter_.array(*current.array, where);
      return within_target(cutter_.array(*current.array, where));
    case op::scalar:
    case op::constant: return cutter_.uniform(current, current.type, where.size);
    case op::index: return cutter_.index(current.value.as<std::int64_t>(), where);
    case op::transpose:
    case op::each_col:
    case op::everywhere: return first;
    case op::on_diagonal: return cutter_.on_diagonal(first, current, where);
    case op::product:
      return where.transposed ? cutter_.multiply(step.type, second, first)
                              : cutter_.multiply(step.type, first, second);
    case op::take_row:
      return cutter_.take(where.transposed ? op::take_col : op::take_row, first, second);
    case op::conj:
      if (!core::is_complex(step.type) && cutter_[first].step.result() == step.type) return first;
      if (!core::is_complex(step.type) || cutter_[first].code() != op::array) break;
      return cutter_.array(conjugated(cutter_[first].view));
    case op::add:
    case op::subtract:
      if (!has_product_ || where.nested) break;
      return cutter_.apply(step.code, step.type, {as_addend(first), as_addend(second)});
    default: break;
  }
  return cutter_.apply(step);
}

/// `C` in `lower(C) = C + ...` is the target wherever it matters, and so is read in place.
int planner::within_target(int index) {
  core::view const& v = cutter_[index].view;
  const bool has_diagonal = core::contains(target_.stored, {0, 0});
  const bool agrees = ir::same_addresses(v, target_) && core::contains(v.stored, target_.stored) &&
                      (!has_diagonal || v.diagonal == target_.diagonal);
  return agrees ? cutter_.array(target_) : index;
}

/// As in BLAS, adding `0 * target` to a product does not read the target.
int planner::as_addend(int index) {
  const ir::instruction step = cutter_[index].step;
  if (step.code != op::multiply || step.type != core::computed_in(target_.type)) return index;
  const bool scalar_first = cutter_[step.inputs[0]].code() == op::scalar;
  const int beta = step.inputs[scalar_first ? 0 : 1];
  const int other = step.inputs[scalar_first ? 1 : 0];
  const bool scales_target = cutter_[beta].code() == op::scalar &&
                             cutter_[other].code() == op::array &&
                             ir::same_addresses(cutter_[other].view, target_);
  return scales_target ? cutter_.apply(op::scale_or_skip, step.type, {beta, other}) : index;
}

}  // namespace atidlas::planning
