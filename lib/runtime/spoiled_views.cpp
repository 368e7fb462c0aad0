#include "runtime/spoiled_views.hpp"

#include <algorithm>
#include <utility>

#include "core/element_types.hpp"
#include "core/structure.hpp"
#include "ir/overlap.hpp"

namespace atidlas::runtime {
namespace {

using core::view;

/// The same memory, with no broadcast or conjugate, and in columns.
view footprint(view v) {
  v.conjugated = false;
  if (core::is_plain(v)) {
    if (v.row_stride == 0) v.size.rows = std::min<std::int64_t>(v.size.rows, 1);
    if (v.col_stride == 0) v.size.cols = std::min<std::int64_t>(v.size.cols, 1);
  }
  if (!core::varies_in_batch(v)) v.size.batches = std::min<std::int64_t>(v.size.batches, 1);
  const bool is_by_rows =
      v.size.cols > 1 && (v.size.rows == 1 || layout_of(v) == layout::row_major);
  return is_by_rows ? transposed(v) : v;
}

/// Whether the view has every address that it reaches. Its elements must be distinct.
bool is_gapless(view const& v) {
  const auto [first, last] = core::address_range(v);
  return !core::is_banded(v) && !core::is_packed(v) && last - first + 1 == core::count(v.size);
}

core::interval bytes_reached(view const& v) {
  const auto [first, last] = core::address_range(v);
  const int bytes = core::info(v.type).bytes;
  return {first * bytes, (last + 1) * bytes - 1};
}

/// Views that have at least the elements of `v` that `written` has not.
std::vector<view> remainder(view const& v, view const& written) {
  if (ir::same_addresses(v, written) && core::contains(written.stored, v.stored)) return {};
  if (!is_gapless(written) || !ir::may_overlap(v, written)) return {v};
  const core::interval old = bytes_reached(v);
  const core::interval fresh = bytes_reached(written);
  if (fresh.first <= old.first && old.last <= fresh.last) return {};
  if (!is_gapless(v) || v.type != written.type) return {v};

  std::vector<view> ends;
  const core::interval all = core::address_range(v);
  const core::interval cut = core::address_range(written);
  for (const auto [first, last] :
       {core::interval{all.first, cut.first - 1}, core::interval{cut.last + 1, all.last}}) {
    if (first > last) continue;
    ends.push_back(
        {.memory = v.memory, .type = v.type, .size = {last - first + 1, 1}, .offset = first});
  }
  return ends;
}

}  // namespace

void spoiled_views::store(view const& target, std::optional<bad_index> const& cause) {
  if (core::count(target.size) == 0 || (!cause && !mentions(target.memory))) return;
  const view written = footprint(target);
  std::vector<mark> kept;
  for (mark const& old : marks_[target.memory]) {
    for (view const& part : remainder(old.elements, written)) kept.push_back({part, old.cause});
  }
  if (cause) kept.push_back({written, *cause});
  if (kept.empty()) return forget(target.memory);
  marks_[target.memory] = std::move(kept);
}

std::optional<bad_index> spoiled_views::cause(view const& elements) const {
  const auto marks = marks_.find(elements.memory);
  if (marks == marks_.end()) return std::nullopt;
  for (mark const& each : marks->second) {
    if (ir::may_overlap(each.elements, footprint(elements))) return each.cause;
  }
  return std::nullopt;
}

}  // namespace atidlas::runtime
