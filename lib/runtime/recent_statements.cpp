#include "runtime/recent_statements.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "planner/outline.hpp"
#include "planner/scales.hpp"
#include "runtime/hash.hpp"

namespace atidlas::runtime {
namespace {

/// All that a plan takes from where a buffer's first array starts: its alignment, and roughly how
/// far in it is. Roughly is enough, as 32-bit indices are chosen with half their range to spare.
std::int64_t offset_class(std::int64_t offset) {
  constexpr std::int64_t stretch = std::int64_t{1} << 24;
  return offset / stretch * stretch + offset % ir::alignment_bytes;
}

/// A number, with values of one byte each below it.
template <class... Bytes>
std::int64_t word(std::int64_t high, Bytes... low) {
  ((high = high * 256 + static_cast<std::uint8_t>(low)), ...);
  return high;
}

}  // namespace

recent_statements::recent_statements() : entries_(capacity) {
  arrays_.reserve(most_arrays);
  for (entry& e : entries_) {
    e.outcome.kernel.code.reserve(2 * most_nodes);  // Planning adds some instructions.
    e.outcome.kernel.operands.reserve(most_arrays);
    e.outcome.kernel.scalars.reserve(most_nodes);
    e.outcome.kernel.outputs.reserve(1);
  }
}

void recent_statements::clear() {
  for (entry& e : entries_) e.key.length = 0;
}

// Whether one subtree repeats another depends on the values of their scalars.
bool recent_statements::is_memorable(ir::flat_tree tree) {
  return tree.size() <= most_nodes && !planning::may_repeat(tree);
}

void recent_statements::describe(core::view const& target, ir::flat_tree tree) {
  std::size_t length = 0;
  const auto add = [&](auto... words) { ((key_.words[length++] = words), ...); };
  const auto add_array = [&](core::view const& v) {
    arrays_.push_back(&v);
    // Arrays of one buffer are known by their distance, which decides whether they overlap.
    const auto first = std::ranges::find(arrays_, v.memory, &core::view::memory);
    const bool is_first = first + 1 == arrays_.end();
    add(word(first - arrays_.begin(), v.conjugated, v.outside, v.diagonal, v.col_growth,
             v.row_growth, v.type),
        is_first ? offset_class(v.offset) : v.offset - (*first)->offset, v.size.rows, v.size.cols,
        v.size.batches, v.row_stride, v.col_stride, v.batch_stride, v.stored.below, v.stored.above);
  };

  arrays_.clear();
  add_array(target);
  const bool has_scales = planning::depends_on_scales(tree);
  for (ir::node const& n : tree) {
    add(word(static_cast<std::int64_t>(n.code), n.type, has_scales ? planning::class_of(n) : 0));
    if (n.custom != nullptr) add(std::bit_cast<std::intptr_t>(n.custom), n.arity);
    if (n.code == ir::op::on_diagonal || n.code == ir::op::index || n.code == ir::op::structure)
      add(n.value.as<std::int64_t>());
    if (n.code == ir::op::array) {
      add_array(*n.array);
    } else if (n.code != ir::op::scalar && n.code < ir::op::cast) {
      add(n.size.rows, n.size.cols);  // The sizes of elementwise nodes follow from the others'.
    }
  }
  key_.length = length;
  hash_ = hash(std::as_bytes(std::span(key_.words).first(length)));
}

recent_statements::prepared const* recent_statements::find(core::view const& target,
                                                           ir::flat_tree tree) {
  if (!is_memorable(tree)) return nullptr;
  describe(target, tree);
  for (std::size_t i = 0; i < capacity; ++i) {
    if (hashes_[i] != hash_) continue;
    description const& known = entries_[i].key;
    if (known.length == key_.length &&
        std::equal(known.words.begin(), known.words.begin() + known.length, key_.words.begin())) {
      return rebind(entries_[i], tree);
    }
  }
  return nullptr;
}

recent_statements::prepared const* recent_statements::rebind(entry& e, ir::flat_tree tree) const {
  for (std::size_t slot = 0; ir::operand & o : e.outcome.kernel.operands) {
    core::view const& now = *arrays_[e.array_of_operand[slot++]];
    if (!o.has_memory()) continue;
    o.view.memory = now.memory;
    o.view.offset = now.offset;
  }
  for (std::size_t slot = 0; ir::scalar & s : e.outcome.kernel.scalars) {
    const std::size_t source = e.node_of_scalar[slot++];
    if (source < tree.size()) s.source = &tree[source];
  }
  return &e.outcome;
}

void recent_statements::remember(ir::flat_tree tree, ir::kernel const& kernel,
                                 choice const& chosen) {
  if (!is_memorable(tree)) return;
  entry& e = entries_[oldest_];
  hashes_[oldest_] = hash_;
  oldest_ = (oldest_ + 1) % capacity;
  e.key = key_;
  e.outcome.kernel = kernel;
  e.outcome.chosen = chosen;
  for (std::size_t slot = 0; ir::operand const& o : kernel.operands) {
    // The planner changes a view's strides, but not where it starts. An index, or a temporary
    // without elements, may match nothing; it reads no memory, so any array will do.
    const auto source = std::ranges::find_if(arrays_, [&](core::view const* v) {
      return v->memory == o.view.memory && v->offset == o.view.offset;
    });
    e.array_of_operand[slot++] = source == arrays_.end() ? 0 : source - arrays_.begin();
  }
  for (std::size_t slot = 0; ir::scalar const& s : kernel.scalars) {
    // The result of an empty reduction is not in the tree, and never changes.
    const auto source = std::ranges::find(tree, s.source, [](ir::node const& n) { return &n; });
    e.node_of_scalar[slot++] = source == tree.end() ? most_nodes : source - tree.begin();
  }
}

}  // namespace atidlas::runtime
