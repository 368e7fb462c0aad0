#pragma once

#include <atidlas/device.hpp>
#include <span>
#include <vector>

#include "ir/kernel.hpp"
#include "planner/cutter.hpp"
#include "planner/placement.hpp"

namespace atidlas::planning {

/// Turns an assignment into as few kernels as are safe, in time linear in the size of the tree.
///
/// It runs for every statement, so that aliasing and the order of products follow the actual
/// operands. It keeps its working memory, and a statement like an earlier one allocates nothing.
class planner {
 public:
  explicit planner(device const& on) : cutter_(on) {}

  /// The kernels in order, valid while the tree is and until the next call. Only the last one
  /// writes `target`. Each of the others writes a temporary, which at most one later kernel reads.
  std::span<ir::kernel> plan(core::view const& target, ir::flat_tree tree);

 private:
  /// A factor that was taken off a product's operand, to be applied to the product.
  struct scale {
    ir::op code;
    int scalar;
  };

  int lower(ir::node const& current, placement const& where, std::array<int, 3> const& inputs);
  int lower_product(ir::node const& current, placement const& where, int lhs, int rhs);
  int without_scales(int operand, element_type type);
  int as_addend(int index);

  cutter cutter_;
  core::view target_;
  bool has_product_ = false;
  placer placements_;
  std::vector<int> lowered_;
  std::vector<scale> scales_;
};

}  // namespace atidlas::planning
