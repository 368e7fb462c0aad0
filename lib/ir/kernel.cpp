#include "ir/kernel.hpp"

#include <algorithm>

namespace atidlas::ir {
namespace {

/// Four values below 256, as one word.
template <class A, class B, class C, class D>
std::uint32_t word(A a, B b, C c, D d) {
  return static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b) << 8U |
         static_cast<std::uint32_t>(c) << 16U | static_cast<std::uint32_t>(d) << 24U;
}

}  // namespace

std::vector<int> input_slots(kernel const& k) {
  if (k.has_product()) return {k.code[k.product].inputs[0], k.code[k.product].inputs[1]};
  std::vector<int> slots;
  for (instruction const& step : k.code) {
    if (step.code == op::array) slots.push_back(step.inputs[0]);
  }
  return slots;
}

bool uses_type(kernel const& k, element_type type) {
  return std::ranges::any_of(k.code, [&](instruction const& i) { return i.type == type; }) ||
         std::ranges::any_of(k.operands, [&](operand const& o) { return o.view.type == type; }) ||
         std::ranges::any_of(k.scalars, [&](scalar const& s) { return s.type == type; });
}

void append_key(kernel const& k, std::vector<std::uint32_t>& key) {
  const std::size_t start = key.size();
  key.resize(start + 1 + k.operands.size() + k.scalars.size() + 2 * k.code.size());
  auto out = key.begin() + static_cast<std::ptrdiff_t>(start);
  *out++ = word(k.operands.size(), k.scalars.size(), k.type, k.wide_indices);
  for (operand const& o : k.operands)
    *out++ = word(o.view.type, o.strides, o.aligned, core::is_banded(o.view));
  for (scalar const& s : k.scalars) *out++ = word(s.type, 0, 0, 0);
  for (instruction const& step : k.code) {
    *out++ = word(step.code, step.type, 0, 0);
    *out++ = word(step.inputs[0], step.inputs[1], step.inputs[2], 0);
  }
}

}  // namespace atidlas::ir
