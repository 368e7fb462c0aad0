#pragma once

#include <boost/container/small_vector.hpp>
#include <initializer_list>

#include "compat/arguments.hpp"
#include "core/view.hpp"
#include "ir/operators.hpp"

// Expressions whose element type is known only at run time, so that a routine is compiled once.

namespace atidlas::compat {

/// An argument of a routine, as a view.
struct operand : core::view {
  void* host = nullptr;  ///< What the addresses count from, if it is not a buffer.
  bool is_read = true;   ///< False of a target whose old values are only ever scaled by zero.

  core::view const& view() const { return *this; }
  /// Another view of the same memory.
  operand as(core::view const& other) const { return {other, host, is_read}; }
};

/// A flat tree. It points to its operands, which must outlive it.
class term {
 public:
  using operands = std::initializer_list<term>;

  term(operand const& array) : nodes_{ir::leaf(array)} {}  // NOLINT(google-explicit-constructor)
  term(operand const&&) = delete;
  term(ir::node const& root, operands below);

  ir::flat_tree tree() const { return {nodes_.data(), nodes_.size()}; }
  shape size() const { return nodes_.back().size; }
  element_type type() const { return ir::result_type(nodes_.back().code, nodes_.back().type); }

 private:
  boost::container::small_vector<ir::node, 10> nodes_;
};

term number(element_type type, scalar value);
/// The only element of `cell`, as a scalar.
term value_of(term const& cell);

/// It computes in the widest type of its operands.
term elementwise(ir::op code, term::operands operands);
term apply(ir::definition const& function, term::operands operands);
term cast(element_type type, term const& t);
term reduce(ir::op code, term const& t);

inline term operator+(term const& a, term const& b) { return elementwise(ir::op::add, {a, b}); }
inline term operator-(term const& a, term const& b) {
  return elementwise(ir::op::subtract, {a, b});
}
inline term operator%(term const& a, term const& b) {
  return elementwise(ir::op::multiply, {a, b});
}
/// The matrix product, or with a scalar on either side, scaling.
term operator*(term const& a, term const& b);

/// A real scalar times each part of a complex term. A complex product would make NaN of the part
/// beside an infinite one.
term scale_parts(term const& factor, term const& t);

term trans(term const& t);
term conj(term const& t);
term outer(term const& x, term const& y);
term solve(term const& triangle, term const& rhs);

}  // namespace atidlas::compat
