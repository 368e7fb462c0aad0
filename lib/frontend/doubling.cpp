#include "frontend/doubling.hpp"

#include <algorithm>
#include <array>
#include <atidlas/detail/type_rules.hpp>

namespace atidlas::detail {
namespace {

bool is_double(element_type type) { return real_part(type) == element_type::f64; }
bool is_optional(node const& n) { return n.doubled != doubling::never; }

bool has_more_digits(element_type type) {
  return is_double(type) || type == element_type::i32 || type == element_type::i64;
}

bool asks_for_doubles(node const& n) {
  if (is_optional(n)) return n.doubled == doubling::if_possible;
  return n.code == op::cast ? has_more_digits(n.type) : is_double(n.type);
}

void make_single(node& n) {
  // The second part of a real value is zero.
  const auto [re, im] = n.value.as<std::array<double, 2>>();
  if (n.code == op::scalar)
    n.value = scalar_bits(std::array{static_cast<float>(re), static_cast<float>(im)});
  n.type = single_in(n.type);
}

}  // namespace

flat_tree optional_doubles::settle(flat_tree tree, element_type target) {
  if (std::ranges::none_of(tree, is_optional)) return tree;
  if (has_double_ && (has_more_digits(target) || std::ranges::any_of(tree, asks_for_doubles)))
    return tree;
  const std::span copy = copy_of(tree);
  for (node& n : copy) {
    if (is_optional(n)) make_single(n);
  }
  return copy;
}

std::span<node> optional_doubles::copy_of(flat_tree tree) {
  if (short_copies_.size() + tree.size() > most_short_nodes)
    return long_copies_.emplace_front(tree.begin(), tree.end());
  return {&*short_copies_.insert(short_copies_.end(), tree.begin(), tree.end()), tree.size()};
}

}  // namespace atidlas::detail
