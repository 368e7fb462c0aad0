#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "ir/operators.hpp"

namespace atidlas::planning {

/// Where a flat tree's subtrees start, and which of its products, calls and reductions it repeats.
///
/// A subexpression in an `auto` variable is copied wherever it is used, so `E / each_col(sum(E,
/// per_row))` has all of `E` twice. What is dear in it is still to be computed once.
class outline {
 public:
  /// Keeps its memory from one tree to the next.
  void trace(ir::flat_tree tree);

  /// The first node of a subtree.
  std::size_t start(std::size_t root) const { return nodes_[root].start; }
  /// Whether a node's value is needed more than once.
  bool is_shared(std::size_t node) const { return nodes_[node].shared; }
  /// The same number for all the nodes that have one value.
  std::size_t value(std::size_t node) const { return nodes_[node].value; }
  /// The root of the largest subtree that starts at `node` and repeats a shared one; else `node`.
  std::size_t past_repeat(std::size_t node) const { return nodes_[node].past_repeat; }

  /// Calls `visit(position, operand's root)` for a node's operands, from the last to the first.
  template <class Visitor>
  void for_each_operand(ir::flat_tree tree, std::size_t node, Visitor visit) const {
    std::size_t end = node;
    for (int position = ir::arity(tree[node]); position-- > 0; end = start(end - 1)) {
      visit(position, end - 1);
    }
  }

 private:
  struct facts {
    std::size_t start;
    std::size_t value;
    std::size_t past_repeat;
    int uses = 0;  ///< Of the value whose number is this node's index.
    bool in_chain = false;
    bool shared = false;
    bool met = false;
  };

  void number_values(ir::flat_tree tree);
  bool same_value(ir::flat_tree tree, std::size_t a, std::size_t b) const;
  bool only_scales(ir::flat_tree tree, std::size_t node) const;
  void find_shared(ir::flat_tree tree);

  std::vector<facts> nodes_;
  std::vector<std::size_t> table_;  ///< Open addressing, of nodes by their value.
};

/// Whether a tree has two products, calls or reductions, and so might repeat one.
bool may_repeat(ir::flat_tree tree);

}  // namespace atidlas::planning
