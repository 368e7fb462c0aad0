#include "runtime/graph_key.hpp"

#include <algorithm>
#include <bit>

#include "core/element_types.hpp"
#include "core/structure.hpp"
#include "planner/scales.hpp"

namespace atidlas::runtime {
namespace {

using ir::op;

constexpr int vacant = -1;

/// All that a plan takes from where a buffer's first array starts: its alignment, and roughly how
/// far in it is. Roughly is enough, as 32-bit indices are chosen with half their range to spare.
std::int64_t offset_class(std::int64_t offset) {
  constexpr std::int64_t stretch = std::int64_t{1} << 24;
  return offset / stretch * stretch + offset % ir::alignment_bytes;
}

std::uint64_t pair(std::size_t high, std::size_t low) { return high << 32U | low; }

}  // namespace

void graph_key::begin(notation written_in, std::size_t nodes, std::size_t statements) {
  // For a node or a statement, with its array and its window, or for the parameters.
  constexpr std::size_t most_words = 64;
  const std::size_t entries = nodes + statements;
  if (words_.size() < most_words * (entries + 1)) words_.resize(most_words * (entries + 1));
  end_ = words_.data();
  buffers_.clear();
  numbers_.clear();
  table_.assign(std::bit_ceil(2 * entries + 1), vacant);
  add_words(pair(nodes, 2 * statements + static_cast<std::size_t>(written_in)));
}

void graph_key::describe(ir::graph const& statements) {
  begin(notation::graph, statements.nodes().size(), statements.statements().size());
  for (auto const& [target, value, nodes_before] : statements.statements())
    add_words(pair(target, value), pair(nodes_before, static_cast<std::size_t>(statements.order)));
  const bool has_scales = std::ranges::any_of(statements.nodes(), [](ir::node const& n) {
    return n.code == op::product || n.code == op::composite;
  });
  for (ir::node const& n : statements.nodes()) add(n, has_scales);
  for (core::view const& v : statements.arrays()) add(v);
  for (core::window const& w : statements.windows()) add(w);
}

void graph_key::add(ir::node const& n, bool has_scales) {
  const auto order = std::bit_cast<std::uint64_t>(n.order);
  const bool is_by_columns = order == std::bit_cast<std::uint64_t>(ir::graph::by_columns);
  // The first word says which others follow.
  add_bytes(n.code, n.type, n.count, n.window >= 0, n.custom != nullptr, is_by_columns, has_scales);
  if (!is_by_columns) add_words(order);
  for (int i = 0; i < n.count; i += 2) add_words(pair(n.inputs[i], n.inputs[i + 1]));
  if (n.custom != nullptr) add_words(std::bit_cast<std::intptr_t>(n.custom));
  if (ir::is_number(n.code)) add_number(n.type, n.value, has_scales);
  if (n.code == op::array || n.code == op::scalar || ir::is_elementwise(n.code)) return;
  if (n.code == op::composite) add_words(std::bit_cast<std::intptr_t>(n.parts));
  if (!ir::is_number(n.code)) add(n.value);
  // Other extents follow from the operands'.
  if (n.count == 0 || n.code == op::call) add(n.extents);
}

void graph_key::add_number(element_type type, ir::scalar_bits value, bool may_be_moved) {
  numbers_.push_back(value);
  if (may_be_moved) add_bytes(planning::class_of({type, value}));
}

void graph_key::add(core::window const& w) {
  add(w.extents);
  add(w.strides);
  add_words(w.offset);
}

void graph_key::add(detail::given_parameters const& parameters) {
  add_words(std::bit_cast<std::intptr_t>(parameters.type.name()));
  end_ = std::ranges::copy(parameters.values, end_).out;
}

// Arrays of one buffer are known by their distance, which decides whether they overlap.
void graph_key::add(core::view const& v) {
  std::int64_t place = v.offset;
  int slot = vacant;
  if (v.memory != nullptr) {
    const std::int64_t start = v.offset * core::info(v.type).bytes;
    int& known = entry(v.memory);
    if (known == vacant) {
      known = static_cast<int>(buffers_.size());
      buffers_.push_back({v.memory, start});
      place = offset_class(v.offset);
    } else {
      place = start - buffers_[known].origin;
    }
    slot = known;
  }
  const bool is_banded = core::is_banded(v);
  const bool is_batch = v.size.batches != 1;
  const auto outer = core::outer_axes(v);
  const bool is_plain = !is_banded && !is_batch && !v.conjugated && !core::is_packed(v) &&
                        v.outside == core::outside_band{} && v.diagonal == core::diagonal_kind{};
  add_words(2 * slot + (is_plain ? 1 : 0), place, v.size.rows, v.size.cols, v.row_stride,
            v.col_stride);
  if (is_plain) return;
  add_bytes(v.conjugated, v.outside, v.diagonal, v.col_growth, v.row_growth, is_banded, is_batch,
            outer.size());
  if (is_banded) add_words(v.stored.below, v.stored.above);
  if (is_batch) add_words(v.size.batches, v.batch_stride);
  for (auto const& [extent, stride] : outer) add_words(extent, stride);
}

int& graph_key::entry(cl_mem memory) {
  const std::size_t mask = table_.size() - 1;
  std::size_t at = (std::bit_cast<std::uintptr_t>(memory) * 0x9e3779b97f4a7c15U >> 32U) & mask;
  while (table_[at] != vacant && buffers_[table_[at]].memory != memory) at = (at + 1) & mask;
  return table_[at];
}

}  // namespace atidlas::runtime
