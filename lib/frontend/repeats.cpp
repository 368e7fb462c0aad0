#include "frontend/repeats.hpp"

#include <algorithm>
#include <bit>
#include <boost/container/static_vector.hpp>
#include <cstdint>

#include "ir/operators.hpp"

namespace atidlas::detail {
namespace {

constexpr std::size_t none = SIZE_MAX;

bool has_own_kernel(node const& n) {
  return n.code == op::product || n.code == op::solve || ir::is_stored_first(n.code);
}

bool is_alike(node const& a, node const& b) {
  return a.code == b.code && a.type == b.type && a.arity == b.arity && a.size == b.size &&
         a.value == b.value && a.custom == b.custom &&
         (a.array == nullptr ? b.array == nullptr : b.array != nullptr && *a.array == *b.array) &&
         (a.axes == nullptr ? b.axes == nullptr : b.axes != nullptr && *a.axes == *b.axes);
}

/// Gives the nodes that have one value one number: the index of the first of them.
class value_numbering {
 public:
  explicit value_numbering(flat_tree tree)
      : tree_(tree), table_(std::bit_ceil(2 * tree.size()), none) {
    for (std::size_t at = 0; at < tree.size(); ++at) {
      std::size_t first = at;
      for (const std::size_t operand : operands(at)) first = starts_[operand];
      starts_.push_back(first);
      numbers_.push_back(number(at));
    }
  }

  std::size_t operator[](std::size_t at) const { return numbers_[at]; }

  /// From the last to the first.
  boost::container::static_vector<std::size_t, most_operands> operands(std::size_t at) const {
    boost::container::static_vector<std::size_t, most_operands> roots;
    for (int left = ir::arity(tree_[at]); left > 0; --left, at = starts_[at - 1])
      roots.push_back(at - 1);
    return roots;
  }

 private:
  std::size_t number(std::size_t at) {
    node const& n = tree_[at];
    auto hash = static_cast<std::uint64_t>(n.code);
    const auto mix = [&](std::uint64_t more) { hash = (hash ^ more) * 0x9e3779b97f4a7c15U; };
    mix(n.value.as<std::uint64_t>());
    if (n.code == op::array) mix(std::bit_cast<std::uintptr_t>(n.array->memory) + n.array->offset);
    for (const std::size_t operand : operands(at)) mix(numbers_[operand]);

    const auto is_same = [&](std::size_t other) {
      const auto value = [&](std::size_t operand) { return numbers_[operand]; };
      return is_alike(tree_[other], n) &&
             std::ranges::equal(operands(other), operands(at), {}, value, value);
    };
    const std::size_t mask = table_.size() - 1;
    std::size_t place = hash >> 32U & mask;
    while (table_[place] != none && !is_same(table_[place])) place = (place + 1) & mask;
    if (table_[place] == none) table_[place] = at;
    return table_[place];
  }

  flat_tree tree_;
  boost::container::small_vector<std::size_t, 256> table_;  ///< Open addressing, by value.
  node_indices starts_;                                     ///< The first node of each subtree.
  node_indices numbers_;
};

}  // namespace

// A product that a vector multiplies is left alone, since the vector can go through its factors.
// Any other is shared together with the elementwise work on it.
node_indices first_occurrences(flat_tree tree) {
  node_indices result;
  if (std::ranges::count_if(tree, has_own_kernel) < 2) return result;
  const value_numbering values(tree);
  boost::container::small_vector<bool, 64> in_chain(tree.size());
  for (std::size_t at = tree.size(); at-- > 0;) {
    node const& n = tree[at];
    const auto operands = values.operands(at);
    const bool has_scalar =
        std::ranges::any_of(operands, [&](std::size_t i) { return tree[i].size == any_shape; });
    const bool only_scales = n.code == op::transpose || n.code == op::negate ||
                             ((n.code == op::multiply || n.code == op::divide) && has_scalar);
    const bool goes_on = n.code == op::product
                             ? in_chain[at] || n.size.rows == 1 || n.size.cols == 1
                             : in_chain[at] && only_scales;
    for (const std::size_t operand : operands) in_chain[operand] = goes_on;
  }

  boost::container::small_vector<bool, 64> on_product(tree.size());
  node_indices firsts(tree.size(), none);
  for (std::size_t at = 0; at < tree.size(); ++at) {
    const op code = tree[at].code;
    const auto is_on_product = [&](std::size_t operand) { return on_product[operand]; };
    on_product[at] =
        !in_chain[at] &&
        (code == op::product ||
         (ir::is_elementwise(code) && std::ranges::any_of(values.operands(at), is_on_product)));
    const bool is_shared = on_product[at] || (has_own_kernel(tree[at]) && code != op::product);
    std::size_t& first = firsts[values[at]];
    if (is_shared && first == none) first = at;
    result.push_back(is_shared ? first : at);
  }
  return result;
}

}  // namespace atidlas::detail
