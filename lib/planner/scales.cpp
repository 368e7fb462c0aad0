#include "planner/scales.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/element_types.hpp"
#include "planner/cutter.hpp"

namespace atidlas::planning {
namespace {

using ir::op;

/// The second part of a real value is zero.
template <class Real>
double larger_part(ir::scalar_bits value) {
  const auto [re, im] = value.as<std::array<Real, 2>>();
  return std::max(std::abs(re), std::abs(im));
}

// The allowance admits scales of 2^20 between them. A sum that underflows to zero then had a result
// that is subnormal at most, and a subnormal sum can be seen.
int cost_of(magnitude size) {
  if (size == magnitude::extreme) return moving_allowance + 1;
  return size == magnitude::within_2_20 ? moving_allowance - 4 : moving_allowance / 2 - 2;
}

}  // namespace

magnitude magnitude_of(ir::node const& n) {
  if ((n.code != op::scalar && n.code != op::constant) || !core::is_floating(n.type))
    return magnitude::extreme;
  const double size = core::real_part(n.type) == element_type::f64 ? larger_part<double>(n.value)
                                                                   : larger_part<float>(n.value);
  if (size == 0) return magnitude::zero;
  if (size >= 0x1p-10 && size <= 0x1p10) return magnitude::within_2_10;
  return size >= 0x1p-20 && size <= 0x1p20 ? magnitude::within_2_20 : magnitude::extreme;
}

bool depends_on_scales(ir::flat_tree tree) {
  return std::ranges::any_of(
      tree, [](ir::node const& n) { return n.code == op::product || n.code == op::solve; });
}

std::optional<scale> outer_scale(terms all, int index, element_type type) {
  ir::instruction const& step = all[index].step;
  if (step.type != type || !core::is_floating(type)) return std::nullopt;
  const int first = step.inputs[0];
  const int second = step.inputs[1];
  if (step.code == op::negate) return scale{step.code, first, -1};
  if (step.code != op::multiply && step.code != op::divide) return std::nullopt;
  if (all[second].uniform) return scale{step.code, first, second};
  if (step.code == op::multiply && all[first].uniform) return scale{step.code, second, first};
  return std::nullopt;
}

int unscaled(terms all, int index, element_type type) {
  while (const auto s = outer_scale(all, index, type)) index = s->of;
  return index;
}

int moving_cost(terms all, int index, element_type type) {
  int cost = 0;
  for (auto s = outer_scale(all, index, type); s; s = outer_scale(all, s->of, type)) {
    ir::node const* const value = s->by < 0 ? nullptr : all[s->by].scalar;
    cost += s->by < 0 ? 1 : cost_of(value != nullptr ? magnitude_of(*value) : magnitude::extreme);
  }
  return cost;
}

bool is_scaled_by_zero(terms all, int index) {
  const auto s = outer_scale(all, index, all[index].step.type);
  return s && s->code == op::multiply && all[s->by].code() == op::scalar &&
         magnitude_of(*all[s->by].scalar) == magnitude::zero;
}

// NOLINTNEXTLINE(misc-no-recursion): over one kernel's terms.
int cutter::scaled_as(int source, int index, element_type type) {
  const auto s = outer_scale(terms_, source, type);
  if (!s) return index;
  const int rest = scaled_as(s->of, index, type);
  return s->by < 0 ? apply(s->code, type, {rest}) : apply(s->code, type, {rest, s->by});
}

}  // namespace atidlas::planning
