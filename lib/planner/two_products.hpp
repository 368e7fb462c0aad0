#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>

#include "core/window.hpp"

namespace atidlas::planning {

/// Some elements of a graph's node.
struct placed_node {
  int id = 0;
  core::window at{};

  friend bool operator==(placed_node const&, placed_node const&) = default;
};

/// A product of a *middle* with some values. The middle is elementwise work on a first product.
// NOLINTNEXTLINE(bugprone-exception-escape): a small vector is moved without allocating.
struct two_products {
  placed_node middle;  ///< Under a softmax, its scores.
  placed_node values;
  placed_node product{};
  element_type type;     ///< What the second product computes in.
  element_type weights;  ///< What its factor would have been stored in.
  bool is_turned;        ///< The middle is the right factor, so all is transposed.
  bool has_softmax = false;
  boost::container::small_vector<int, 8> on_the_way{};  ///< From the middle down to the product.
  boost::container::small_vector<int, 8> operands{};    ///< All that those and the whole read.
};

/// What decides whether a middle is worth computing inside its product.
struct middle_work {
  element_type type;  ///< A narrow one, if all the factors have it.
  shape size;
  std::int64_t depth;  ///< Of the first product, and 0 without one.
  std::int64_t width;  ///< Of the result.
  bool has_softmax = false;
  bool is_linear = false;
};

}  // namespace atidlas::planning
