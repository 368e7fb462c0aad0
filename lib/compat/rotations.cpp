#include <fmt/core.h>

#include <atidlas/detail/definition.hpp>
#include <string>

#include "compat/bodies.hpp"
#include "compat/call.hpp"
#include "core/element_types.hpp"

// The routines that construct rotations. Their scalars may be in buffers, which the host does not
// wait for, so they are elementwise functions. Each returns the output that `which` names.

namespace atidlas::compat {
namespace {

using ir::op;
using ir::value;

// r, z, c and s. From z alone a caller can recover c and s.
constexpr char const* real_rotg = R"(
  real r = a, z = 0, c = 1, s = 0;
  if (b != 0) {
    const bool a_leads = fabs(a) > fabs(b);
    const real unit = a_leads ? a : b;
    const real f = a / unit, g = b / unit, length = sqrt(f * f + g * g);
    r = unit * length, c = f / length, s = g / length;
    z = a_leads ? s : c != 0 ? 1 / c : 1;
  }
  return which == 0 ? r : which == 1 ? z : which == 2 ? c : s;)";

// r has the phase of a, and b stays as it is. Dividing by the largest part keeps lengths in range.
constexpr char const* complex_rotg = R"(
  pair r = a, c = (pair)(1, 0), s = (pair)(0, 0);
  if (b.x != 0 || b.y != 0) {
    const real unit_a = fmax(fabs(a.x), fabs(a.y));
    const real unit = fmax(unit_a, fmax(fabs(b.x), fabs(b.y)));
    const pair f = a / unit, g = b / unit;
    const real length_f = hypot(f.x, f.y), length = hypot(length_f, hypot(g.x, g.y));
    pair phase = a.x == 0 && a.y == 0 ? (pair)(1, 0) : a / unit_a;
    phase /= hypot(phase.x, phase.y);
    r = phase * length * unit;
    c.x = length_f / length;
    s = (pair)(phase.x * g.x + phase.y * g.y, phase.y * g.x - phase.x * g.y) / length;
  }
  return which == 0 ? r : which == 2 ? c : s;)";

// The five entries of param, and then d1, d2 and x. An entry that the flag implies keeps its old
// value. The weights are kept within 4096 squared of 1, which makes every entry explicit.
constexpr char const* real_rotmg = R"(
  const real p1 = d1 * x, p2 = d2 * y, q1 = p1 * x, q2 = p2 * y;
  if (!(d1 < 0) && p2 == 0) return which == 0 ? -2 : old;
  const bool x_leads = fabs(q1) > fabs(q2);
  real flag = x_leads ? 0 : 1;
  real h11 = x_leads ? 1 : p1 / p2, h12 = x_leads ? p2 / p1 : 1;
  real h21 = x_leads ? -y / x : -1, h22 = x_leads ? 1 : x / y;
  const real u = h11 * h22 - h12 * h21;
  real w1 = (x_leads ? d1 : d2) / u, w2 = (x_leads ? d2 : d1) / u, r = (x_leads ? x : y) * u;
  if (d1 < 0 || (x_leads ? u <= 0 : q2 < 0)) {
    flag = -1;
    h11 = h12 = h21 = h22 = w1 = w2 = r = 0;
  }
  while (w1 != 0 && isfinite(w1) && (fabs(w1) <= 0x1p-24f || fabs(w1) >= 0x1p24f)) {
    const real scale = fabs(w1) < 1 ? 0x1p-12f : 0x1p12f;
    flag = -1, w1 /= scale * scale, r *= scale, h11 *= scale, h12 *= scale;
  }
  while (w2 != 0 && isfinite(w2) && (fabs(w2) <= 0x1p-24f || fabs(w2) >= 0x1p24f)) {
    const real scale = fabs(w2) < 1 ? 0x1p-12f : 0x1p12f;
    flag = -1, w2 /= scale * scale, h21 *= scale, h22 *= scale;
  }
  if (which == 1 || which == 4) return flag == 0 ? old : which == 1 ? h11 : h22;
  if (which == 2 || which == 3) return flag == 1 ? old : which == 2 ? h21 : h12;
  return which == 0 ? flag : which == 5 ? w1 : which == 6 ? w2 : r;)";

/// Functions of the parameters and of `which`. There is one for each body, in `blas_types`' order.
auto functions(char const* name, std::vector<std::string> parameters,
               std::initializer_list<char const*> bodies) {
  std::array<ir::definition const*, blas_types.size()> defined{};
  parameters.emplace_back("which");
  for (std::size_t i = 0; char const* const body : bodies) {
    const element_type type = blas_types.at(i);
    std::vector types(parameters.size(), type);
    types.back() = element_type::i32;
    const std::string text = fmt::format("typedef {0} real; typedef {0}2 pair;{1}",
                                         core::info(core::real_part(type)).value, body);
    defined.at(i++) = &detail::define({name, type, types, parameters, text});
  }
  return defined;
}

}  // namespace

void rotg(call& c) {
  static const auto by_type =
      functions("rotg", {"a", "b"}, {real_rotg, real_rotg, complex_rotg, complex_rotg});
  const operand a = c.cells(slot::x);
  const operand b = c.cells(slot::y);
  const operand cosine = c.cells(slot::cosine);
  const operand sine = c.cells(slot::sine);
  const auto output = [&](int which) {
    return ir::apply(*by_type[index_of(c.type())], {a, b, c.number(element_type::i64, which)});
  };
  if (core::is_complex(c.type())) {
    c.assign(sequence::at_once,
             {{a, output(0)}, {cosine, elementwise(op::real, {output(2)})}, {sine, output(3)}});
  } else {
    c.assign(sequence::at_once,
             {{a, output(0)}, {b, output(1)}, {cosine, output(2)}, {sine, output(3)}});
  }
}

void rotmg(call& c) {
  static const auto by_type =
      functions("rotmg", {"d1", "d2", "x", "y", "old"}, {real_rotmg, real_rotmg});
  const operand d1 = c.cells(slot::d1);
  const operand d2 = c.cells(slot::d2);
  const operand x = c.cells(slot::x);
  const operand y = c.cells(slot::y);
  const operand param = c.cells(slot::param, 5);
  ir::definition const& outputs = *by_type[index_of(c.type())];
  const auto output = [&](operand const& target, value which) {
    return assignment{target, ir::apply(outputs, {d1, d2, x, y, target, which})};
  };
  constexpr element_type index = element_type::i64;
  c.assign(sequence::at_once,
           {output(param, c.indices(param.size.rows)), output(d1, c.number(index, 5)),
            output(d2, c.number(index, 6)), output(x, c.number(index, 7))});
}

}  // namespace atidlas::compat
