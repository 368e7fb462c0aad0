#include "planner/outline.hpp"

#include <algorithm>
#include <bit>

namespace atidlas::planning {
namespace {

using ir::op;

constexpr std::size_t vacant = SIZE_MAX;

bool has_own_kernel(ir::node const& n) {
  return n.code == op::product || ir::is_stored_first(n.code);
}

}  // namespace

bool may_repeat(ir::flat_tree tree) { return std::ranges::count_if(tree, has_own_kernel) > 1; }

void outline::trace(ir::flat_tree tree) {
  nodes_.clear();
  for (std::size_t node = 0; node < tree.size(); ++node) {
    std::size_t first = node;
    for_each_operand(tree, node, [&](int, std::size_t operand) { first = start(operand); });
    nodes_.push_back({.start = first, .value = node, .past_repeat = node});
  }
  if (!may_repeat(tree)) return;
  number_values(tree);
  find_shared(tree);
}

bool outline::same_value(ir::flat_tree tree, std::size_t a, std::size_t b) const {
  ir::node const& x = tree[a];
  ir::node const& y = tree[b];
  if (x.code != y.code || x.type != y.type || x.arity != y.arity || x.size != y.size ||
      x.value != y.value || x.custom != y.custom || (x.code == op::array && *x.array != *y.array)) {
    return false;
  }
  for (int operand = 0; operand < ir::arity(x); ++operand, a = start(a - 1), b = start(b - 1)) {
    if (value(a - 1) != value(b - 1)) return false;
  }
  return true;
}

void outline::number_values(ir::flat_tree tree) {
  table_.assign(std::bit_ceil(2 * tree.size()), vacant);
  for (std::size_t node = 0; node < tree.size(); ++node) {
    ir::node const& n = tree[node];
    auto hash = static_cast<std::uint64_t>(n.code);
    const auto mix = [&](std::uint64_t more) { hash = (hash ^ more) * 0x9e3779b97f4a7c15U; };
    mix(n.value.as<std::uint64_t>());
    if (n.code == op::array) mix(std::bit_cast<std::uintptr_t>(n.array->memory) + n.array->offset);
    for_each_operand(tree, node, [&](int, std::size_t operand) { mix(value(operand)); });

    std::size_t place = (hash >> 32U) % table_.size();
    while (table_[place] != vacant && !same_value(tree, table_[place], node)) {
      place = (place + 1) % table_.size();
    }
    if (table_[place] == vacant) table_[place] = node;
    nodes_[node].value = table_[place];
  }
}

/// Whether a chain of products goes on through a node.
bool outline::only_scales(ir::flat_tree tree, std::size_t node) const {
  const op code = tree[node].code;
  bool has_scalar = false;
  for_each_operand(tree, node, [&](int, std::size_t operand) {
    has_scalar = has_scalar || tree[operand].size == detail::any_shape;
  });
  return code == op::transpose || code == op::negate ||
         ((code == op::multiply || code == op::divide) && has_scalar);
}

// A product that a vector multiplies is left alone, since the vector can go through its factors.
// What lies inside a repeat is not counted again, because it will not be computed again.
void outline::find_shared(ir::flat_tree tree) {
  const auto can_be_shared = [&](std::size_t node) {
    return has_own_kernel(tree[node]) && (tree[node].code != op::product || !nodes_[node].in_chain);
  };
  std::size_t counted_below = tree.size();
  for (std::size_t node = tree.size(); node-- > 0;) {
    const bool is_product = tree[node].code == op::product;
    const bool gives_vector = tree[node].size.rows == 1 || tree[node].size.cols == 1;
    const bool in_chain = (is_product && gives_vector) ||
                          (nodes_[node].in_chain && (is_product || only_scales(tree, node)));
    for_each_operand(tree, node, [&](int, std::size_t at) { nodes_[at].in_chain = in_chain; });
    if (node < counted_below && can_be_shared(node) && ++nodes_[value(node)].uses > 1) {
      counted_below = start(node);
    }
  }
  for (std::size_t node = 0; node < tree.size(); ++node) {
    facts& first = nodes_[value(node)];
    nodes_[node].shared = can_be_shared(node) && first.uses > 1;
    if (!nodes_[node].shared) continue;
    if (first.met) nodes_[start(node)].past_repeat = node;
    first.met = true;
  }
}

}  // namespace atidlas::planning
