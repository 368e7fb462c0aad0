#include "ir/graph.hpp"

#include <fmt/core.h>

#include <atidlas/error.hpp>
#include <bit>
#include <boost/container/static_vector.hpp>
#include <utility>

namespace atidlas::ir {
namespace {

using core::matrix_of;
using core::per_axis;
using core::row_axis;
using core::with_matrix;

per_axis broadcast(op code, per_axis const& a, per_axis const& b) {
  if (const auto both = core::broadcast(a, b)) return *both;
  throw shape_error(fmt::format("cannot apply '{}' to {} and {}: the shapes differ",
                                symbol_of(code), core::describe(a), core::describe(b)));
}

per_axis reduced(op code, per_axis const& extents, axis_set axes) {
  detail::reduced_shape(code, core::size_of(core::collapsed(extents, ~axes)), /*whole=*/true);
  if (axes == 0) throw shape_error(fmt::format("{} needs an axis to reduce", symbol_of(code)));
  if (info(code).result == yields::place && axes != all_axes && !std::has_single_bit(axes))
    throw shape_error(fmt::format("{} takes one axis, or all", symbol_of(code)));
  return core::collapsed(extents, axes);
}

per_axis result_extents(formula const& how, graph::values operands) {
  per_axis extents = operands[0]->extents;
  if (is_reduction(how.code)) return reduced(how.code, extents, how.value.as<axis_set>());
  switch (how.code) {
    case op::product: {
      per_axis const& right = operands[1]->extents;
      const shape size = detail::product_shape(matrix_of(extents), matrix_of(right));
      return broadcast(how.code, with_matrix(extents, size), with_matrix(right, size));
    }
    case op::take_row:
      extents[row_axis] = operands[1]->extents[row_axis];
      return broadcast(how.code, extents, operands[1]->extents);
    case op::gather: return operands[1]->extents;
    case op::on_diagonal:
      return core::extents_of(
          detail::diagonal_shape(extents[row_axis], how.value.as<std::int64_t>()));
    case op::structure: return with_matrix(extents, detail::square_shape(matrix_of(extents)));
    default:
      for (const value other : operands.subspan(1)) {
        if (other->code == op::scalar || other->extents == extents) continue;
        extents = extents == core::unit_extents ? other->extents
                                                : broadcast(how.code, extents, other->extents);
      }
      return extents;
  }
}

element_type widest(std::initializer_list<value> operands) {
  element_type type = element_type::boolean;
  for (const value each : operands) type = detail::wider(type, each.type());
  return type;
}

}  // namespace

value graph::add(formula const& how, values operands, per_axis const& extents,
                 core::axis_order const& laid_out) {
  node& made = nodes_.emplace_back(how, extents, laid_out);
  for (const value each : operands) made.inputs.at(made.count++) = each.id;
  return {this, static_cast<int>(nodes_.size()) - 1};
}

value graph::array(core::view const& elements) {
  const value made =
      add({op::array, elements.type}, {}, core::extents_of(elements.size), by_columns);
  nodes_.back().array = static_cast<int>(arrays_.size());
  arrays_.push_back(elements);
  return made;
}

// The offset goes with the memory, since a plan depends little on either.
value graph::array(core::view base, core::window at) {
  base.offset = std::exchange(at.offset, 0);
  const value made = array(base);
  nodes_.back().extents = at.extents;
  nodes_.back().order = core::c_order;
  nodes_.back().window = static_cast<int>(windows_.size());
  windows_.push_back(at);
  return made;
}

value graph::generate(formula const& how, per_axis const& extents,
                      core::axis_order const& laid_out) {
  return add(how, {}, extents, laid_out);
}

value graph::view(value of, core::window const& at, core::axis_order const& laid_out) {
  const value made = add({op::view, of.type()}, {&of, 1}, at.extents, laid_out);
  nodes_.back().window = static_cast<int>(windows_.size());
  windows_.push_back(at);
  return made;
}

value graph::apply(formula const& how, values operands, core::axis_order const& laid_out) {
  if (how.code == op::composite) return add_composite(how, operands, laid_out);
  return add(how, operands, result_extents(how, operands), laid_out);
}

value graph::add_composite(formula const& how, values operands, core::axis_order const& laid_out) {
  boost::container::static_vector<per_axis, detail::most_operands> given;
  for (const value each : operands) given.push_back(each->extents);
  const result_types results = how.parts->results(how.type, {given.data(), given.size()},
                                                  std::bit_cast<attributes>(how.value));
  const value first = add(how, operands, results[0].extents, laid_out);
  nodes_.back().type = results[0].type;
  for (std::size_t i = 1; i < results.size(); ++i)
    add({op::result, results[i].type}, {&first, 1}, results[i].extents, laid_out);
  return first;
}

value graph::call(formula const& how, values operands, per_axis const& extents,
                  core::axis_order const& laid_out) {
  return add(how, operands, extents, laid_out);
}

void graph::assign(value target, value source) {
  detail::check_assignment(target->extents, source->extents);
  statements_.push_back({target.id, source.id, static_cast<int>(nodes_.size())});
}

void graph::clear() {
  nodes_.clear();
  arrays_.clear();
  windows_.clear();
  statements_.clear();
}

graph in_place(composite const& operation, std::initializer_list<core::view> results) {
  graph statements;
  const value first = apply(operation, {statements.array(*results.begin())});
  for (int which = 0; core::view const& target : results)
    statements.assign(target, first.result(which++));
  return statements;
}

value elementwise(op code, std::initializer_list<value> operands) {
  return operands.begin()->owner->apply({code, widest(operands)}, operands);
}

value apply(definition const& function, std::initializer_list<value> operands) {
  return operands.begin()->owner->apply({op::function, function.result, {}, &function}, operands);
}

value apply(composite const& operation, std::initializer_list<value> operands,
            attributes const& given) {
  const value last = std::data(operands)[operands.size() - 1];
  return last.owner->apply({op::composite, last.type(), scalar_bits(given), nullptr, &operation},
                           operands);
}

value cast(element_type type, value v) {
  return v.type() == type ? v : v.owner->apply({op::cast, type}, {v});
}

value reduce(op code, value v, axis_set axes) {
  return v.owner->apply({code, v.type(), scalar_bits(axes)}, {v});
}

value matmul(value a, value b) {
  return a.owner->apply({op::product, detail::arithmetic_in(widest({a, b}))}, {a, b});
}

value transpose(value v) { return v.owner->view(v, core::transposed(v->layout())); }

value reshape(value v, per_axis const& extents) {
  const core::window at = core::dense(extents);
  if (at.count() != core::count(v.size())) {
    throw shape_error(fmt::format("cannot reshape {} to {}: the numbers of elements differ",
                                  core::describe(v->extents), core::describe(extents)));
  }
  return v.owner->view(v.owner->view(v, v->layout(), core::c_order), at, core::c_order);
}

}  // namespace atidlas::ir
