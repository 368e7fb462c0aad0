#include "planner/planner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atidlas/error.hpp>

#include "core/text.hpp"
#include "ir/overlap.hpp"

namespace atidlas::planning {
namespace {

using ir::op;

bool is_uniform(term const& t) { return t.code == op::scalar || t.code == op::constant; }

}  // namespace

std::span<ir::kernel> planner::plan(core::view const& target, ir::flat_tree tree) {
  detail::check_assignment(target.size, tree.back().size);
  if (ir::overlaps_itself(target)) {
    throw shape_error(fmt::format(
        "cannot assign to a {} view with strides {} and {}: some of its elements share an address",
        core::describe(target.size), target.row_stride, target.col_stride));
  }
  if (core::count(target.size) == 0) return {};

  target_ = target;
  has_product_ = std::ranges::find(tree, op::product, &ir::node::code) != tree.end();
  cutter_.clear();
  lowered_.clear();
  placements_.place(tree, target.size);
  for (std::size_t index = 0; index < tree.size(); ++index) {
    std::array<int, 3> inputs{};
    for (int i = ir::info(tree[index].code).arity; i-- > 0; lowered_.pop_back()) {
      inputs[i] = lowered_.back();
    }
    lowered_.push_back(lower(tree[index], placements_[index], inputs));
  }
  cutter_.assign(target, lowered_.back());
  return cutter_.kernels();
}

int planner::lower(ir::node const& current, placement const& where,
                   std::array<int, 3> const& inputs) {
  switch (current.code) {
    case op::array: return cutter_.array(*current.array, where);
    case op::scalar:
    case op::constant: return cutter_.uniform(current, where.size);
    case op::row_index: return cutter_.index(current.type, where);
    case op::transpose:
    case op::each_col:
    case op::on_diagonal: return inputs[0];
    case op::product: return lower_product(current, where, inputs[0], inputs[1]);
    case op::add:
    case op::subtract:
      if (has_product_ && !where.under_product) {
        return cutter_.apply(current.code, current.type, as_addend(inputs[0]),
                             as_addend(inputs[1]));
      }
      [[fallthrough]];
    default: return cutter_.apply(current.code, current.type, inputs[0], inputs[1], inputs[2]);
  }
}

// alpha*A*B parses as (alpha*A)*B. Moving alpha into the epilogue saves a pass over A.
int planner::lower_product(ir::node const& current, placement const& where, int lhs, int rhs) {
  const bool is_spread = where.vector != placement::spread::none;
  if (where.transposed && !is_spread) std::swap(lhs, rhs);
  scales_.clear();
  lhs = without_scales(lhs, current.type);
  rhs = without_scales(rhs, current.type);
  int result = cutter_.multiply(current.type, lhs, rhs);
  for (auto const& [code, scalar] : scales_) {
    result = cutter_.apply(code, current.type, result, scalar);
  }
  return is_spread ? cutter_.array(cutter_.evaluate(result), where) : result;
}

/// If `operand` is a scaled array or product, moves the scales to `scales_` and returns the rest.
int planner::without_scales(int operand, element_type type) {
  const std::size_t before = scales_.size();
  int rest = operand;
  while (cutter_[rest].type == type) {
    term const& t = cutter_[rest];
    const bool scales = t.code == op::multiply || t.code == op::divide;
    if (t.code == op::negate || (scales && is_uniform(cutter_[t.inputs[1]]))) {
      scales_.push_back({t.code, t.inputs[1]});
      rest = t.inputs[0];
    } else if (t.code == op::multiply && is_uniform(cutter_[t.inputs[0]])) {
      scales_.push_back({t.code, t.inputs[0]});
      rest = t.inputs[1];
    } else {
      break;
    }
  }
  if (cutter_[rest].code == op::array || cutter_[rest].code == op::product) return rest;
  scales_.resize(before);  // It needs a kernel anyway, where the scales are free.
  return operand;
}

/// As in BLAS, adding `0 * target` to a product does not read the target.
int planner::as_addend(int index) {
  term const& t = cutter_[index];
  if (t.code != op::multiply || t.type != target_.type) return index;
  const bool scalar_first = cutter_[t.inputs[0]].code == op::scalar;
  term const& beta = cutter_[t.inputs[scalar_first ? 0 : 1]];
  term const& other = cutter_[t.inputs[scalar_first ? 1 : 0]];
  const bool scales_target =
      beta.code == op::scalar && other.code == op::array && ir::same_elements(other.view, target_);
  return scales_target ? cutter_.scaled_target(target_, *beta.scalar) : index;
}

}  // namespace atidlas::planning
