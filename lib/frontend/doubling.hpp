#pragma once

#include <atidlas/detail/node.hpp>
#include <atidlas/device.hpp>
#include <boost/container/static_vector.hpp>
#include <forward_list>
#include <vector>

namespace atidlas::detail {

/// Decides for a device whether the nodes that have a `doubling` compute in double or in float.
class optional_doubles {
 public:
  explicit optional_doubles(device const& on) : has_double_(on.limits().has_double) {}

  /// `tree` itself, or a copy with those nodes in float, which lives as long as this object.
  flat_tree settle(flat_tree tree, element_type target);

 private:
  static constexpr std::size_t most_short_nodes = 64;

  flat_tree copy_of(flat_tree tree);

  bool has_double_;
  boost::container::static_vector<node, most_short_nodes>
      short_copies_;  ///< These need no allocation.
  std::forward_list<std::vector<node>> long_copies_;
};

}  // namespace atidlas::detail
