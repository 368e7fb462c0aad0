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

using nodes = boost::container::small_vector<node, 32>;

/// Whether it is a scalar whose rounding to float would change its integer part.
bool is_long_scalar(node const& n) {
  const double size = std::abs(n.value.as<double>());
  return n.code == op::scalar && is_optional(n) && n.type == element_type::f64 && size >= 0x1p24 &&
         size < 0x1p64;
}

/// Appends an operation in float, whose operands are in `out`, and one of them the scalar `exact`.
/// That is taken in two floats: `t - s` becomes `(t - high) - low`, and `s < t` is `low < t -
/// high`.
void append_in_two_steps(node const& last, double exact, std::size_t scalar, nodes& out) {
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

/// The tree in float. Sums and comparisons with a long scalar, such as a time, keep their digits.
nodes in_float(flat_tree tree) {
  struct operand {
    node const* root;
    std::size_t place;  ///< Of that root in the result.
  };
  nodes out;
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

}  // namespace

flat_tree optional_doubles::settle(flat_tree tree, element_type target) {
  if (std::ranges::none_of(tree, is_optional)) return tree;
  if (has_double_ &&
      (has_more_digits_than_float(target) || std::ranges::any_of(tree, asks_for_doubles)))
    return tree;
  const nodes single = in_float(tree);
  return copy_of({single.data(), single.size()});
}

flat_tree optional_doubles::copy_of(flat_tree tree) {
  if (short_copies_.size() + tree.size() > most_short_nodes)
    return long_copies_.emplace_front(tree.begin(), tree.end());
  return {&*short_copies_.insert(short_copies_.end(), tree.begin(), tree.end()), tree.size()};
}

}  // namespace atidlas::detail
