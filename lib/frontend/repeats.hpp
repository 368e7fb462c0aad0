#pragma once

#include <atidlas/detail/node.hpp>
#include <boost/container/small_vector.hpp>
#include <cstddef>

namespace atidlas::detail {

using node_indices = boost::container::small_vector<std::size_t, 64>;

/// A subexpression in an `auto` variable is copied wherever it is used, so `E / each_col(sum(E,
/// per_row))` has all of `E` twice. What is dear in it is still to be computed once.
///
/// For each node this gives its own index or, if it repeats a product, a solve, a call or a
/// reduction, that of the first. It is empty if there can be no repeat.
node_indices first_occurrences(flat_tree tree);

}  // namespace atidlas::detail
