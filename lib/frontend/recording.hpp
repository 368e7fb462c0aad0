#pragma once

#include <atidlas/detail/node.hpp>
#include <atidlas/statement.hpp>

#include "ir/graph.hpp"
#include "runtime/graph_key.hpp"

// From C++'s expression trees to a graph, and to its key.

namespace atidlas::detail {

/// Adds `target = tree`, for a device that has doubles or does not.
void record(ir::graph& into, view const& target, flat_tree tree, bool has_double);
void record(ir::graph& into, flat_statements statements, bool has_double);

/// Adds the composite that is the tree of each statement. Each target gets its next result.
void record_results(ir::graph& into, flat_statements statements, bool has_double);

/// Gives a key all that `record` would make the graph from.
void describe(runtime::graph_key& key, view const& target, flat_tree tree, bool has_double);
void describe(runtime::graph_key& key, flat_statements statements, bool has_double);

}  // namespace atidlas::detail
