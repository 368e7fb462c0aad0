#pragma once

#include <atidlas/device.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "ir/kernel.hpp"
#include "planner/cutter.hpp"
#include "planner/kernel_list.hpp"
#include "planner/merger.hpp"
#include "planner/outline.hpp"
#include "planner/placement.hpp"

namespace atidlas::planning {

/// How several statements meet each other's targets.
enum class sequence : std::uint8_t {
  in_order,
  at_once,  ///< Every right side is read before any target is written, as in a swap.
};

/// Turns assignments into as few kernels as are safe, in time linear in the size of their trees.
///
/// It runs for every statement, so that aliasing and the order of products follow the actual
/// operands. It keeps its working memory, and a statement like an earlier one allocates nothing.
class planner {
 public:
  planner(device const& on, advice choices);
  planner(planner const&) = delete;
  planner& operator=(planner const&) = delete;
  ~planner() = default;

  /// The kernels that have the effect of the statements. They are valid while the trees are, and
  /// until the next call. Of one statement, only the last kernel writes the target, unless it is a
  /// solve or a factorization. Targets may be dense temporaries, numbered from 0 in their order.
  kernel_list& plan(std::span<const ir::statement> statements, sequence order = sequence::in_order);

 private:
  void cut(ir::statement const& s);
  int lower(ir::node const& current, placement const& where, ir::instruction const& step);
  core::view evaluate_apart(ir::flat_tree tree, std::size_t index, ir::instruction const& step);
  int within_target(int index);
  int as_addend(int index);

  device_kind kind_;
  kernel_list plan_;
  cutter cutter_;
  merger merger_;
  std::vector<core::view> held_;  ///< The values of statements that run at once.

  // Of the statement that is being cut.
  core::view target_;
  bool has_product_ = false;
  outline outline_;
  std::vector<placement> placements_;
  std::vector<int> lowered_;
  std::vector<int> results_;  ///< By value, the array term of a node that stands apart.
};

}  // namespace atidlas::planning
