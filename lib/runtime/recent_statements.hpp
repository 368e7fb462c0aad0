#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "ir/kernel.hpp"
#include "runtime/kernel_chooser.hpp"

namespace atidlas::runtime {

/// Lets a loop's statements skip the planner and the chooser, which are two thirds of their cost.
///
/// A statement is found again if it differs from a recent one only in its scalars' values, its
/// buffers, and where in them its arrays start. Only small statements of one kernel are kept, in
/// memory that is set aside beforehand, so neither a hit nor a miss allocates.
class recent_statements {
 public:
  struct prepared {
    ir::kernel kernel;
    choice chosen;
  };

  recent_statements();

  /// What a statement like this one ran, now pointed at this one's arrays and scalars; or null.
  prepared const* find(core::view const& target, ir::flat_tree tree);
  /// Keeps the outcome for the statement that `find` has just missed, in place of the oldest.
  void remember(ir::flat_tree tree, ir::kernel const& kernel, choice const& chosen);
  void clear();

 private:
  static constexpr std::size_t capacity = 32;
  static constexpr std::size_t most_nodes = 24;
  static constexpr std::size_t most_arrays = most_nodes + 1;
  static constexpr std::size_t most_words = 6 * most_nodes + 10 * most_arrays;

  struct description {
    std::array<std::int64_t, most_words> words{};
    std::size_t length = 0;
  };

  struct entry {
    description key;
    prepared outcome;
    std::array<std::uint8_t, most_arrays> array_of_operand{};
    std::array<std::uint8_t, most_nodes> node_of_scalar{};  ///< `most_nodes` for none.
  };

  static bool is_memorable(ir::flat_tree tree);
  void describe(core::view const& target, ir::flat_tree tree);
  prepared const* rebind(entry& e, ir::flat_tree tree) const;

  // Of the statement that was last looked up.
  description key_;
  std::size_t hash_ = 0;
  std::vector<core::view const*> arrays_;

  std::array<std::size_t, capacity> hashes_{};
  std::vector<entry> entries_;
  std::size_t oldest_ = 0;
};

}  // namespace atidlas::runtime
