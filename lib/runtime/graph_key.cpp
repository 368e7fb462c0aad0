#include "runtime/graph_key.hpp"

#include <algorithm>
#include <bit>

#include "core/element_types.hpp"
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

/// Values of one byte each.
template <class... Bytes>
std::uint64_t word(Bytes... bytes) {
  std::uint64_t all = 0;
  ((all = all << 8U | static_cast<std::uint8_t>(bytes)), ...);
  return all;
}

std::uint64_t pair(std::size_t high, std::size_t low) { return high << 32U | low; }

}  // namespace

void graph_key::describe(ir::graph const& statements, detail::given_parameters const* parameters) {
  // For a node, with its array and its window, or for the parameters.
  constexpr std::size_t most_words = 64;
  const std::size_t room =
      most_words * (statements.nodes().size() + statements.statements().size() + 1);
  if (words_.size() < room) words_.resize(room);
  end_ = words_.data();
  buffers_.clear();
  table_.assign(std::bit_ceil(2 * statements.arrays().size() + 1), vacant);
  add_words(pair(
      statements.nodes().size(),
      2 * statements.statements().size() + (statements.order == ir::sequence::at_once ? 1 : 0)));
  for (auto const& [target, value, nodes_before] : statements.statements())
    add_words(pair(target, value), nodes_before);
  const bool has_scales = std::ranges::any_of(statements.nodes(), [](ir::node const& n) {
    return n.code == op::product || n.code == op::composite;
  });
  for (ir::node const& n : statements.nodes()) add(n, has_scales);
  for (core::view const& v : statements.arrays()) add(v);
  for (core::window const& w : statements.windows()) {
    add(w.extents);
    add(w.strides);
    add_words(w.offset);
  }
  if (parameters == nullptr) return;
  add_words(std::bit_cast<std::intptr_t>(parameters->type.name()));
  end_ = std::ranges::copy(parameters->values, end_).out;
}

void graph_key::add(ir::node const& n, bool has_scales) {
  const bool is_number = n.code == op::scalar || n.code == op::constant;
  const int scale = is_number && has_scales ? planning::class_of({n.type, n.value}) : 0;
  const auto order = std::bit_cast<std::uint64_t>(n.order);
  const bool is_by_columns = order == std::bit_cast<std::uint64_t>(ir::graph::by_columns);
  // The first word says which others follow.
  add_words(
      word(n.code, n.type, n.count, scale, n.window >= 0, n.custom != nullptr, is_by_columns));
  if (!is_by_columns) add_words(order);
  for (int i = 0; i < n.count; i += 2) add_words(pair(n.inputs[i], n.inputs[i + 1]));
  if (n.custom != nullptr) add_words(std::bit_cast<std::intptr_t>(n.custom));
  if (n.code == op::array || n.code == op::scalar || ir::is_elementwise(n.code)) return;
  if (n.code == op::composite) add_words(std::bit_cast<std::intptr_t>(n.parts));
  if (!is_number) add_words(n.value.as<std::int64_t>());
  // Other extents follow from the operands'.
  if (n.count == 0 || n.code == op::call) add(n.extents);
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
  add_words(slot, place, v.size.rows, v.size.cols, v.row_stride, v.col_stride,
            word(v.conjugated, v.outside, v.diagonal, v.col_growth, v.row_growth, is_banded,
                 is_batch, core::outer_axes(v).size()));
  if (is_banded) add_words(v.stored.below, v.stored.above);
  if (is_batch) add_words(v.size.batches, v.batch_stride);
  for (auto const& [extent, stride] : core::outer_axes(v)) add_words(extent, stride);
}

int& graph_key::entry(cl_mem memory) {
  const std::size_t mask = table_.size() - 1;
  std::size_t at = (std::bit_cast<std::uintptr_t>(memory) * 0x9e3779b97f4a7c15U >> 32U) & mask;
  while (table_[at] != vacant && buffers_[table_[at]].memory != memory) at = (at + 1) & mask;
  return table_[at];
}

}  // namespace atidlas::runtime
