#pragma once

#include <memory>
#include <span>
#include <vector>

#include "array.hpp"

// The making of pending terms. A term is computed here only if too much is pending, or if it reads
// a shared buffer.

namespace atidlas::python {

/// An operation for operands of certain types. NumPy's rules for those are in Python.
struct operation {
  formula how;
  element_type result;
  std::vector<element_type> inputs;  ///< What a host scalar in each place is converted to.
};

/// An array, or else a host scalar in the type that its place computes in.
struct argument {
  array const* given = nullptr;
  detail::scalar_bits scalar{};
};

/// The order in which NumPy lays out a result: the operands' own as far as they agree, and else
/// C's.
axis_order common_order(std::span<const selection> operands);

/// A copy that is made at once. A broadcast stays one.
selection snapshot(selection const& elements);

/// `value` everywhere. It is in the type that `type` computes in.
selection constant(std::shared_ptr<site> const& on, per_axis const& extents, element_type type,
                   detail::scalar_bits value);

/// 0, 1, 2, ...
array indices(std::shared_ptr<site> const& on, std::int64_t count);

/// An elementwise operation, with broadcasting. At least one argument is an array.
array elementwise(operation const& f, std::span<const argument> arguments);

/// The elements converted to `type`, laid out as they are or else in C's order.
array copy(array const& a, element_type type, bool keeps_order);

/// Bit i of `axes` stands for axis i of `a`, which is not empty.
array reduce(operation const& f, array const& a, std::uint32_t axes, bool keeps_axes);

/// Any other operation, as a result of `extents`. The caller has checked the operands' shapes, and
/// none of them is empty.
array contract(operation const& f, std::span<const std::int64_t> extents,
               std::span<array const* const> operands, axis_order const& order = c_order);

/// The results of a composite. They have the rank of the last operand, and lie in `order`. Several
/// results are computed at once, since a term has only one.
std::vector<array> compose(ir::composite const& parts, element_type computed,
                           ir::attributes const& given, std::span<array const* const> operands,
                           axis_order const& order);

}  // namespace atidlas::python
