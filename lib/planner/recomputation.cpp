#include <algorithm>
#include <bit>
#include <boost/container/flat_map.hpp>

#include "core/element_types.hpp"
#include "planner/lowering.hpp"

// Which nodes are computed wherever they are needed, though they could be computed once and stored.
//
// An *expansion* is a node that is much larger than anything that it is made from, such as the
// differences of all pairs of points. To store one would take more memory than the whole job.

namespace atidlas::planning {
namespace {

using ir::op;

constexpr int unbounded_cost = 1 << 20;
constexpr std::int64_t least_expansion = 4;

// The most instructions that are repeated: for an expansion, and for any other node. That must also
// be cheap, and read no more arrays in full than storing and loading it would.
constexpr int most_for_an_expansion = 96;
constexpr int most_for_others = 12;
constexpr std::size_t most_streams = 2;
constexpr int most_for_all_users = 128;

// The most terms of a reduction that is written out.
constexpr std::int64_t most_terms_of_an_expansion = 8;
constexpr std::int64_t most_terms_of_others = 4;

/// With fewer results, a reduction takes no longer than its launch, so the usual kernel will do.
constexpr std::int64_t least_unrolled_results = 4096;

std::int64_t elements_of(ir::node const& n) { return core::count(core::size_of(n.extents)); }

/// For each buffer that a statement before the last writes, how many nodes there were by then.
boost::container::flat_map<cl_mem, int> early_writes(ir::graph const& statements) {
  boost::container::flat_map<cl_mem, int> writes;
  for (std::size_t i = 0; i + 1 < statements.statements().size(); ++i) {
    auto const& [target, value, nodes_before] = statements.statements()[i];
    writes[statements.arrays()[statements.nodes()[target].array].memory] = nodes_before;
  }
  return writes;
}

}  // namespace

bool lowering::can_unroll(int id, std::int64_t most_terms) const {
  ir::node const& n = node(id);
  const bool has_operator =
      n.code == op::sum || n.code == op::max || n.code == op::min ||
      ((n.code == op::mean || n.code == op::norm) && !core::is_complex(n.type));
  if (!has_operator || elements_of(n) < least_unrolled_results || !cutter_->may_unroll())
    return false;
  const std::int64_t count = elements_of(node(n.inputs[0])) / elements_of(n);
  return count >= 2 && count <= most_terms &&
         count * (facts_[n.inputs[0]].inlined.cost + 1) <= ir::kernel::most_instructions / 2;
}

void lowering::note_use(ir::node const& user, facts const& of_user, int position) {
  const int input = user.inputs.at(position);
  facts& own = facts_[input];
  const bool moves = user.code == op::view;
  own.is_needed = true;
  if (user.code != op::result) own.uses += moves ? of_user.uses : 1;
  if (moves || ir::is_elementwise(user.code)) {
    const core::window at = graph_->operand_window(user, input);
    own.is_repeated = own.is_repeated || of_user.is_repeated || distinct_elements(at) < at.count();
    own.must_be_array = own.must_be_array || (moves && of_user.must_be_array);
  } else if (!ir::is_reduction(user.code) && (!ir::is_indirect(user.code) || position == 0)) {
    own.must_be_array = true;
  }
}

/// Whether an array is overwritten while a node that was made from it may be waiting to be stored.
bool lowering::reads_an_early_write() const {
  const auto writes = early_writes(*graph_);
  for (int id = 0; ir::node const& n : graph_->nodes()) {
    const auto written =
        n.code == op::array ? writes.find(graph_->arrays()[n.array].memory) : writes.end();
    if (written != writes.end() && id < written->second &&
        std::ranges::count(graph_->statements(), id, &ir::graph::statement::target) == 0)
      return true;
    ++id;
  }
  return false;
}

void lowering::choose_what_is_recomputed() {
  const auto writes = early_writes(*graph_);
  for (int id = 0; id < std::ssize(facts_); ++id) {
    ir::node const& n = node(id);
    facts& own = facts_[id];
    if (!own.is_needed) continue;
    if (n.count > 0) {
      choose_for(id);
      continue;
    }
    own.inlined = {.largest = ir::is_number(n.code) ? 1 : elements_of(n)};
    if (n.code != op::array) continue;
    own.inlined.is_positional = false;
    cl_mem memory = graph_->arrays()[n.array].memory;
    const auto written = writes.find(memory);
    if (written != writes.end() && id < written->second) own.inlined.cost = unbounded_cost;
    if (n.window >= 0) own.inlined.largest = distinct_elements(graph_->windows()[n.window]);
    own.inlined.streams = {std::bit_cast<std::uintptr_t>(memory)};
  }
}

void lowering::choose_for(int id) {
  ir::node const& n = node(id);
  facts& own = facts_[id];
  const std::int64_t elements = elements_of(n);
  // A roll or a pad reads its source much as a view does.
  const bool is_shift = n.code == op::gather && cutter_->gathers_cheaply() &&
                        facts_[n.inputs[1]].inlined.is_positional && store_once(n.inputs[0]);
  subtree all = subtree_of(n);
  own.is_expansion = elements >= least_expansion * all.largest;
  own.is_unrolled = own.is_expansion ? can_unroll(id, most_terms_of_an_expansion)
                                     : !own.is_repeated && can_unroll(id, most_terms_of_others);
  if (own.is_unrolled) all.cost *= static_cast<int>(elements_of(node(n.inputs[0])) / elements);
  if (!own.is_unrolled && !is_shift && n.code != op::view && !ir::is_elementwise(n.code))
    all.cost = unbounded_cost;
  const bool is_cheap = !all.is_dear && all.cost <= most_for_others &&
                        own.uses * all.cost <= most_for_all_users &&
                        all.streams.size() <= most_streams;
  own.is_recomputed =
      n.code == op::view ||
      (!own.must_be_array && (is_cheap || (own.is_expansion && all.cost <= most_for_an_expansion)));
  const bool is_stored = is_stored_first(id) || (own.uses > 1 && !own.is_recomputed);
  own.inlined = is_stored ? as_stored(id) : all;
}

lowering::subtree lowering::as_stored(int id) const {
  return {.is_positional = false,
          .largest = elements_of(node(id)),
          .streams = {static_cast<std::uintptr_t>(id)}};
}

/// Sees to it that a gather's source is an array however often it is needed, unless that would
/// store much more than the source.
bool lowering::store_once(int source) {
  const int shown = node(source).code == op::view ? node(source).inputs[0] : source;
  ir::node const& n = node(shown);
  if (n.code == op::array) return true;
  if (n.count == 0 || n.code == op::view || elements_of(n) > 2 * elements_of(node(source)))
    return false;
  facts_[shown].uses = std::max(facts_[shown].uses, 2);
  facts_[source].inlined = as_stored(shown);
  return true;
}

lowering::subtree lowering::subtree_of(ir::node const& n) const {
  subtree all{.cost = n.code == op::view ? 0 : 1, .is_dear = ir::is_dear(n.code)};
  all.is_positional =
      std::ranges::all_of(n.operands(), [&](int id) { return facts_[id].inlined.is_positional; });
  for (const int input : n.operands()) {
    subtree const& below = facts_[input].inlined;
    // Work on the places along one axis is shared by the users that shift along the others.
    const bool is_shared =
        below.is_positional && !all.is_positional && below.cost <= most_for_an_expansion;
    all.cost = std::min(all.cost + (is_shared ? 1 : below.cost), unbounded_cost);
    all.is_dear = all.is_dear || below.is_dear;
    all.largest = std::max(all.largest, below.largest);
    if (2 * below.largest < elements_of(n)) continue;
    for (const std::uintptr_t stream : below.streams) {
      if (all.streams.size() <= most_streams && std::ranges::count(all.streams, stream) == 0)
        all.streams.push_back(stream);
    }
  }
  return all;
}

}  // namespace atidlas::planning
