#pragma once

#include <atidlas/detail/node.hpp>
#include <boost/container/small_vector.hpp>

// Whether the nodes that have a `doubling` compute in double, as they were built, or in float.

namespace atidlas::detail {

using node_list = boost::container::small_vector<node, 64>;

bool falls_back_to_float(flat_tree tree, element_type target, bool has_double);

/// The tree with those nodes in float. Sums and comparisons with a long scalar, such as a time,
/// keep their digits.
node_list in_float(flat_tree tree);

}  // namespace atidlas::detail
