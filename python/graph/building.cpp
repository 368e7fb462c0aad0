#include "building.hpp"

#include <algorithm>
#include <atidlas/detail/type_rules.hpp>
#include <atidlas/error.hpp>
#include <boost/container/static_vector.hpp>
#include <optional>

#include "growth.hpp"

namespace atidlas::python {
namespace {

/// A result without elements needs no memory, and so is stored from the start.
selection pending(std::shared_ptr<site> const& on, element_type type, window const& layout,
                  formula const& how, std::span<const selection> operands) {
  const driver_use refused_after_a_fork;
  auto made = std::make_shared<term>(on, type, layout);
  if (layout.count() > 0) {
    made->define(how, operands);
    limit_growth(*made);
  }
  return {std::move(made), layout};
}

[[noreturn]] void refuse_shapes(std::span<const argument> arguments) {
  std::string shapes;
  for (argument const& each : arguments) {
    if (each.given == nullptr) continue;
    if (!shapes.empty()) shapes += " and ";
    shapes += describe(each.given->extents());
  }
  throw shape_error("cannot broadcast the shapes " + shapes + " together");
}

triple broadcast_extents(std::span<const argument> arguments) {
  triple extents{1, 1, 1};
  for (argument const& each : arguments) {
    for (int axis = 0; each.given != nullptr && axis < 3; ++axis) {
      const std::int64_t own = each.given->elements().at.extents[axis];
      if (extents[axis] == 1) extents[axis] = own;
      if (own != 1 && own != extents[axis]) refuse_shapes(arguments);
    }
  }
  return extents;
}

/// The order that all the operands without a broadcast axis have, or else C's, as in NumPy.
axis_order common_order(std::span<const selection> operands) {
  std::optional<axis_order> common;
  for (selection const& each : operands) {
    if (std::ranges::count(each.at.strides, 0) != std::ranges::count(each.at.extents, 1)) continue;
    const axis_order own = order_of(each.at);
    if (common.value_or(own) != own) return c_order;
    common = own;
  }
  return common.value_or(c_order);
}

}  // namespace

selection constant(std::shared_ptr<site> const& on, triple const& extents, element_type type,
                   detail::scalar_bits value) {
  return pending(on, type, dense(extents),
                 {.code = op::constant, .computed = detail::computed_in(type), .value = value}, {});
}

array indices(std::shared_ptr<site> const& on, std::int64_t count) {
  constexpr element_type type = element_type::i64;
  return {pending(on, type, dense({1, 1, count}), {.code = op::index, .computed = type}, {}), 1};
}

array elementwise(operation const& f, std::span<const argument> arguments) {
  const auto first = std::ranges::find_if(arguments, &argument::given);
  if (first == arguments.end()) throw unsupported("an operation needs an array among its operands");
  std::shared_ptr<site> const& on = first->given->owner();
  const triple extents = broadcast_extents(arguments);

  int rank = 0;
  boost::container::static_vector<selection, detail::most_operands> slots;
  for (auto const& [given, scalar] : arguments) {
    if (given != nullptr) {
      check_same_site(*on, *given->owner());
      rank = std::max(rank, given->rank());
    }
    const element_type type = detail::computed_in(f.inputs.at(slots.size()));
    slots.push_back(given != nullptr ? given->elements() : constant(on, {1, 1, 1}, type, scalar));
    slots.back().at.extents = extents;
  }
  const std::span operands(slots.data(), slots.size());
  const window layout = dense(extents, rank > 1 ? common_order(operands) : c_order);
  return {pending(on, f.result, layout, f.how, operands), rank,
          rank == 0 || is_tracing() ? access::scalar : access::writable};
}

array copy(array const& a, element_type type, bool keeps_order) {
  const std::span from(&a.elements(), 1);
  const window layout = dense(a.elements().at.extents, keeps_order ? common_order(from) : c_order);
  return {pending(a.owner(), type, layout, {.code = op::cast, .computed = type}, from), a.rank(),
          is_tracing() ? access::scalar : access::writable};
}

array contract(operation const& f, triple const& extents, std::span<array const* const> operands) {
  refuse_in_trace("reduce, multiply or index arrays");
  std::shared_ptr<site> const& on = operands.front()->owner();
  std::vector<selection> from;
  for (array const* const each : operands) {
    check_same_site(*on, *each->owner());
    from.push_back(each->elements());
  }
  return {pending(on, f.result, dense(extents), f.how, from), 3};
}

}  // namespace atidlas::python
