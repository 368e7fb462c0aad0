#include "frontend/doubling.hpp"

#include <algorithm>
#include <array>
#include <atidlas/detail/type_rules.hpp>
#include <boost/container/small_vector.hpp>
#include <cmath>

#include "ir/operators.hpp"

namespace atidlas::detail {
namespace {

bool is_optional(node const& n) { return n.doubled != doubling::never; }

bool asks_for_doubles(node const& n) {
  if (is_optional(n)) return n.doubled == doubling::if_possible;
  return n.code == op::cast ? has_more_digits_than_float(n.type) : is_double(n.type);
}

void make_single(node& n) {
  // The second part of a real value is zero.
  const auto [re, im] = n.value.as<std::array<double, 2>>();
  if (n.code == op::scalar)
    n.value = scalar_bits(std::array{static_cast<float>(re), static_cast<float>(im)});
  n.type = single_in(n.type);
}

/// Whether it is a scalar whose rounding to float would change its integer part.
bool is_long_scalar(node const& n) {
  const double size = std::abs(n.value.as<double>());
  return n.code == op::scalar && is_optional(n) && n.type == element_type::f64 && size >= 0x1p24 &&
         size < 0x1p64;
}

/// Appends an operation in float, whose operands are in `out`, and one of them the scalar `exact`.
/// That is taken in two floats: `t - s` becomes `(t - high) - low`, and `s < t` is `low < t -
/// high`.
void append_in_two_steps(node const& last, double exact, std::size_t scalar, node_list& out) {
  node first = last;
  first.code = last.code == op::add ? op::add : op::subtract;
  const node high = out[scalar];
  node low = high;
  low.value = scalar_bits(static_cast<float>(exact - high.value.as<float>()));
  if (scalar + 1 == out.size()) {
    out.insert(out.end(), {first, low, last});
  } else {
    out[scalar] = low;
    out.insert(out.end(), {high, first, last});
  }
}

}  // namespace

bool falls_back_to_float(flat_tree tree, element_type target, bool has_double) {
  return std::ranges::any_of(tree, is_optional) &&
         !(has_double &&
           (has_more_digits_than_float(target) || std::ranges::any_of(tree, asks_for_doubles)));
}

node_list in_float(flat_tree tree) {
  struct operand {
    node const* root;
    std::size_t place;  ///< Of that root in the result.
  };
  node_list out;
  boost::container::small_vector<operand, 32> operands;
  for (node const& n : tree) {
    node single = n;
    if (is_optional(n)) make_single(single);
    const auto own = operands.end() - ir::arity(n);
    const auto scalar =
        std::find_if(own, operands.end(), [](operand const& o) { return is_long_scalar(*o.root); });
    const bool may_cancel =
        n.code == op::add || n.code == op::subtract || ir::info(n.code).result == ir::yields::mask;
    if (may_cancel && scalar != operands.end()) {
      append_in_two_steps(single, scalar->root->value.as<double>(), scalar->place, out);
    } else {
      out.push_back(single);
    }
    operands.erase(own, operands.end());
    operands.push_back({&n, out.size() - 1});
  }
  return out;
}

}  // namespace atidlas::detail
