#pragma once

#include <optional>
#include <vector>

#include "ir/graph.hpp"
#include "planner/cutter.hpp"
#include "planner/iteration_space.hpp"
#include "planner/kernel_list.hpp"

namespace atidlas::planning {

/// Hands a graph's statements to the cutter.
///
/// Views compute nothing, so they are pushed down through elementwise nodes and become the strides
/// of the leaves: trans(A + each_col(2 * v)) reads A and v in place. A node that cannot be computed
/// where it is wanted is stored in a temporary first.
class lowering {
 public:
  lowering(cutter& out, kernel_list& plan) : cutter_(&out), plan_(&plan) {}

  /// It keeps its memory from one graph to the next.
  void lower(ir::graph const& statements);

 private:
  /// Memory that has a node's elements.
  struct home {
    core::view elements;
    std::optional<core::window> places{};  ///< Their addresses, unless `elements` has its shape.
    bool is_index = false;  ///< There is no memory, and the addresses are the values.

    core::window addresses(core::per_axis const& extents) const;
    core::view matrices() const { return places ? core::view_of(*places, elements) : elements; }
  };
  /// The diagonal of a matrix that a vector is laid along.
  struct diagonal {
    std::int64_t number;
    bool transposed;
    shape size;
  };
  /// Which of a node's elements each of a kernel's needs.
  struct placement {
    core::window at;  ///< On the node's layout.
    folding fold{};
    std::optional<diagonal> along{};
    bool is_target = false;  ///< The kernel's matrix is the statement's, and no node's operand.

    shape size() const { return along ? along->size : fold.size_of(at.extents); }
    placement with(core::window const& other) const { return {other, fold, along, is_target}; }
  };
  /// A placement that takes a node's matrices whole.
  struct arrangement {
    bool transposed;
    core::window starts;  ///< Where each begins in the node's layout.
  };
  struct assignment {
    home target;
    core::per_axis extents;
    int value;
    bool is_done = false;  ///< A composite has left its result there.
  };
  struct facts {
    int uses = 0;
    int depth = 0;
    int home = -1;
    int number = -1;  ///< Among the scalars and constants.
    bool is_needed = false;
    bool has_product = false;
  };
  /// What decides the axes of a kernel.
  struct survey {
    boost::container::small_vector<core::window, 8> windows;
    bool has_matrices = false;

    std::span<const core::window> all() const { return {windows.data(), windows.size()}; }
  };

  ir::node const& node(int id) const { return graph_->nodes()[id]; }

  // In lowering.cpp: the nodes that are stored, in the order of their kernels.
  void count_uses();
  void store_shared(int first, int end);
  void settle(int id, home const& where);
  home home_of_array(ir::node const& n) const;
  void store(assignment const& statement, bool is_target);
  /// Computes a node into a temporary that has its layout.
  home evaluate(int id);
  void compute(int id);
  void compute_reduction(int id);
  home reduce(ir::node const& n, std::optional<home> const& stored, core::window const& layout,
              iteration_space const& space);

  // In composites.cpp.
  void compute_composite(int id);
  void compute_in_place(int id);
  void compute_by_lines(int id);
  std::optional<core::window> sole_use(std::size_t statement, int id) const;

  // In pushdown.cpp: the term of a node. Those that give nothing have then done nothing.
  static std::optional<arrangement> arrange(placement const& where, core::window const& layout);
  std::optional<home> home_of(int id);
  void look_at(int id, core::window const& at, survey& found);
  int lower(int id, placement const& where);
  std::optional<int> load(home const& from, core::window const& layout, placement const& where);
  std::optional<int> fuse(int id, placement const& where);
  std::optional<int> fuse_elementwise(ir::node const& n, placement const& where);
  std::optional<int> fuse_matrices(ir::node const& n, placement const& where);
  int within_target(int term);
  int as_addend(int term);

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
