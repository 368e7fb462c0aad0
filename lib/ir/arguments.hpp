#pragma once

#include <algorithm>
#include <array>
#include <atidlas/detail/definition.hpp>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "ir/kernel.hpp"

// A kernel takes one struct that holds all its numbers, then a pointer for each array, and one to
// the fault records if it checks indices. Every argument costs the driver a call and a copy, so a
// statement costs little more than its arrays do.

namespace atidlas::ir {

/// One member of the struct. Its name is `name`, followed by `slot` unless that is negative.
struct number {
  std::string_view name;
  int slot;
  element_type type;
  scalar_bits value;
};

/// Where one instruction leaves word of the first index that was out of range.
struct fault_record {
  std::int32_t raised = 0;
  std::int64_t index = 0;
  std::int64_t extent = 0;
};

inline bool checks_index(instruction const& step) {
  return step.code == op::take_row || step.code == op::checked_index ||
         (step.custom != nullptr && step.custom->checks_indices);
}

/// The instruction at `place` has the fault record `record` plus this many.
inline std::int64_t checks_before(kernel const& k, std::size_t place) {
  return std::ranges::count_if(std::span(k.code).first(place), checks_index);
}

inline element_type index_type(bool wide_indices) {
  return wide_indices ? element_type::i64 : element_type::i32;
}

inline constexpr auto period_names =
    std::to_array<std::string_view>({"period0_", "period1_", "period2_", "period3_", "period4_"});
inline constexpr auto carry_names =
    std::to_array<std::string_view>({"carry0_", "carry1_", "carry2_", "carry3_", "carry4_"});

/// Matrix b of a batch is `b * batch_stride` on, plus `b / period * carry` for each outer axis.
/// That takes no remainders.
template <class Visitor>
void for_each_carry(core::view const& v, Visitor visit) {
  if (!core::has_outer_axes(v)) return;
  std::int64_t period = v.size.batches;
  for (auto const& [extent, stride] : core::outer_axes(v)) period /= extent;
  std::int64_t passed = period * v.batch_stride;
  for (std::size_t axis = 0; auto const& [extent, stride] : core::outer_axes(v)) {
    visit(axis++, period, stride - passed);
    period *= extent;
    passed = extent * stride;
  }
}

/// Visits the struct's members in order. Both its declaration and its bytes come from this walk.
template <class Visitor>
void for_each_number(kernel const& k, std::array<std::int64_t, 2> const& extra, Visitor visit,
                     std::int64_t first_record = 0) {
  const auto index = [&](std::string_view name, int slot, std::int64_t value) {
    // Without wide indices, only a stride along an extent of 1 can be cut short, and it is unused.
    visit(number{
        name, slot, index_type(k.wide_indices),
        k.wide_indices ? scalar_bits(value) : scalar_bits(static_cast<std::int32_t>(value))});
  };
  index("m", -1, k.size.m);
  index("n", -1, k.size.n);
  index("k", -1, k.size.k);
  index("extra", 0, extra[0]);
  index("extra", 1, extra[1]);
  if (k.batches > 1) index("batches", -1, k.batches);
  if (k.paired_run > 0) index("run", -1, k.paired_run);
  if (!k.visits_all()) {
    index("below", -1, k.visited.below);
    index("above", -1, k.visited.above);
  }
  for (int slot = 0; operand const& o : k.operands) {
    index("offset", slot, o.view.offset);
    index("row_stride", slot, o.view.row_stride);
    index("col_stride", slot, o.view.col_stride);
    if (k.batches > 1) index("batch_stride", slot, o.view.batch_stride);
    for_each_carry(o.view, [&](std::size_t axis, std::int64_t period, std::int64_t carry) {
      visit(number{period_names.at(axis), slot, element_type::i64, scalar_bits(period)});
      visit(number{carry_names.at(axis), slot, element_type::i64, scalar_bits(carry)});
    });
    if (o.use == role::indexed) {
      index("rows", slot, o.view.size.rows);
      index("cols", slot, o.view.size.cols);
    }
    if (core::is_banded(o.view)) {
      index("below", slot, o.view.stored.below);
      index("above", slot, o.view.stored.above);
    }
    if (core::is_packed(o.view)) {
      index("growth", slot,
            o.view.col_growth * o.view.row_stride + o.view.row_growth * o.view.col_stride);
    }
    ++slot;
  }
  for (int slot = 0; scalar const& s : k.scalars) visit(number{"scalar", slot++, s.type, s.value});
  // No member is more strictly aligned, so the struct ends without padding. Mesa's driver would
  // leave that out of its size.
  visit(number{"record", -1, element_type::i64, scalar_bits(first_record)});
}

/// The most bytes of arguments that any kernel has. With more, it could have over 128 arguments,
/// which a device may refuse whatever their size.
inline constexpr int most_argument_bytes = 4096;

using number_buffer = std::array<std::byte, most_argument_bytes>;

/// The struct, laid out in `buffer` as OpenCL C does.
std::span<const std::byte> pack_numbers(kernel const& k, std::array<std::int64_t, 2> const& extra,
                                        number_buffer& buffer, std::int64_t first_record = 0);

// Upper bounds, in bytes of arguments, by which the planner cuts trees to fit a device.

/// With the padding that a wider member may need before it.
constexpr int scalar_bytes(element_type type) { return type == element_type::c128 ? 16 : 8; }

inline constexpr int band_bytes = 16;

/// What a view takes beyond a plain one.
constexpr int structure_bytes(core::view const& v) {
  return (core::is_banded(v) ? band_bytes : 0) + (core::is_packed(v) ? 8 : 0) +
         16 * static_cast<int>(core::outer_axes(v).size());
}

constexpr int operand_bytes(core::view const& v, role use = role::elementwise) {
  return 8 * (4 + (v.size.batches > 1 ? 1 : 0) + (use == role::indexed ? 2 : 0)) +
         structure_bytes(v);
}

/// The sizes, the extras, the first fault record, and the pointers to those and the workspace.
inline constexpr int fixed_bytes = 10 * 8;

int argument_bytes(kernel const& k);

}  // namespace atidlas::ir
