#include "compat/term.hpp"

#include <atidlas/detail/definition.hpp>

#include "core/element_types.hpp"

namespace atidlas::compat {
namespace {

using ir::op;

shape common_shape(op code, term::operands operands) {
  shape size = detail::any_shape;
  for (term const& t : operands) size = detail::elementwise_shape(code, size, t.size());
  return size;
}

ir::scalar_bits bits_of(element_type type, scalar value) {
  switch (type) {
    case element_type::i64: return ir::scalar_bits(static_cast<std::int64_t>(value.real()));
    case element_type::f32: return ir::scalar_bits(static_cast<float>(value.real()));
    case element_type::f64: return ir::scalar_bits(value.real());
    case element_type::c64: return ir::scalar_bits(std::complex<float>(value));
    default: return ir::scalar_bits(value);
  }
}

term each_col(term const& v) {
  return {{.code = op::each_col, .type = v.type(), .size = {v.size().rows, detail::open_extent}},
          {v}};
}

template <element_type Type>
ir::definition const& scaling_of() {
  static ir::definition const& defined = detail::define({.name = "scale_parts",
                                                         .result = Type,
                                                         .types = {core::real_part(Type), Type},
                                                         .parameters = {"factor", "z"},
                                                         .body = "return factor * z;"});
  return defined;
}

}  // namespace

term::term(ir::node const& root, operands below) {
  for (term const& t : below) {
    for (ir::node const& n : t.nodes_) nodes_.push_back(n);
  }
  nodes_.push_back(root);
}

term number(element_type type, scalar value) {
  return {{.type = type, .value = bits_of(type, value)}, {}};
}

term value_of(term const& cell) { return {{.code = op::everywhere, .type = cell.type()}, {cell}}; }

term elementwise(op code, term::operands operands) {
  element_type type = element_type::boolean;
  for (term const& t : operands) type = detail::wider(type, t.type());
  return {{.code = code, .type = type, .size = common_shape(code, operands)}, operands};
}

term apply(ir::definition const& function, term::operands operands) {
  return {{.code = op::function,
           .type = function.result,
           .arity = static_cast<std::uint8_t>(operands.size()),
           .size = common_shape(op::function, operands),
           .custom = &function},
          operands};
}

term cast(element_type type, term const& t) {
  return t.type() == type ? t : term({.code = op::cast, .type = type, .size = t.size()}, {t});
}

term reduce(op code, term const& t) { return {{.code = code, .type = t.type()}, {t}}; }

term operator*(term const& a, term const& b) {
  if (a.size() == detail::any_shape || b.size() == detail::any_shape) return a % b;
  return {{.code = op::product, .type = a.type(), .size = {a.size().rows, b.size().cols}}, {a, b}};
}

term scale_parts(term const& factor, term const& t) {
  return apply(t.type() == element_type::c64 ? scaling_of<element_type::c64>()
                                             : scaling_of<element_type::c128>(),
               {factor, t});
}

term trans(term const& t) {
  return {{.code = op::transpose, .type = t.type(), .size = core::turned(t.size())}, {t}};
}

term conj(term const& t) { return core::is_complex(t.type()) ? elementwise(op::conj, {t}) : t; }

term outer(term const& x, term const& y) { return each_col(x) % trans(each_col(y)); }

term solve(term const& triangle, term const& rhs) {
  return {{.code = op::solve, .type = rhs.type(), .size = rhs.size()}, {triangle, rhs}};
}

}  // namespace atidlas::compat
