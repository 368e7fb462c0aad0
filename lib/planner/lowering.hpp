#pragma once

#include <optional>
#include <vector>

#include "ir/graph.hpp"
#include "planner/cutter.hpp"
#include "planner/kernel_list.hpp"

namespace atidlas::planning {

/// Hands a graph's statements to the cutter.
///
/// Views compute nothing, so they are pushed down through elementwise nodes and become the strides
/// of the leaves: trans(A + each_col(2 * v)) reads A and v in place. A node that cannot be computed
/// where it is wanted is stored in a temporary first.
class lowering {
 public:
  lowering(cutter& terms, kernel_list& plan) : cutter_(&terms), plan_(&plan) {}

  /// It keeps its memory from one graph to the next.
  void lower(ir::graph const& statements);

 private:
  /// Memory that has a node's elements.
  struct home {
    core::view elements;
    std::optional<core::window> places{};  ///< Their addresses, unless `elements` has its shape.
  };
  /// The diagonal of a matrix that a vector is laid along.
  struct diagonal {
    std::int64_t number;
    bool transposed;
    shape size;
  };
  /// Which of a node's elements each of a kernel's needs.
  struct placement {
    core::window at;
    std::optional<diagonal> along{};
    bool is_target = false;  ///< The kernel's matrix is the statement's, and no node's operand.

    shape size() const { return along ? along->size : at.size(); }
  };
  struct assignment {
    core::view target;
    int value;
    core::window at;       ///< Of the value.
    bool is_done = false;  ///< A composite has left its result there.
  };
  struct facts {
    int uses = 0;
    int depth = 0;
    int home = -1;
    bool is_needed = false;
    bool has_product = false;
  };

  ir::node const& node(int id) const { return graph_->nodes()[id]; }
  void count_uses();
  void store_shared(int first, int end);
  void settle(int id, home const& where);
  home home_of_array(ir::node const& n) const;
  home temporary_for(ir::node const& n);
  assignment prepare(home const& target, core::per_axis const& extents, int value) const;
  home evaluate(int id);

  // These give a term. Those that may give nothing have then done nothing.
  int lower(int id, placement const& where);
  int lower_whole(int id) { return lower(id, {node(id).layout()}); }
  std::optional<int> load(home const& from, ir::node const& n, placement const& where);
  std::optional<int> fuse(int id, placement const& where);
  std::optional<int> fuse_elementwise(ir::node const& n, placement const& where);
  std::optional<int> fuse_matrices(ir::node const& n, placement const& where);
  int within_target(int term);
  int as_addend(int term);

  // These emit kernels, and settle the node.
  void compute(int id);
  void compute_composite(int id);
  std::optional<core::view> destination(assignment const& statement, int id) const;

  cutter* cutter_;
  kernel_list* plan_;
  ir::graph const* graph_ = nullptr;
  std::vector<facts> facts_;
  std::vector<home> homes_;
  std::vector<assignment> assignments_;
  std::size_t current_ = 0;  ///< Among those.
  core::view target_;        ///< The part that it stores.
};

}  // namespace atidlas::planning
