#include "ops/gemm/staging.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/arithmetic.hpp"
#include "core/element_types.hpp"
#include "ops/gemm/structure.hpp"
#include "ops/generator.hpp"

namespace atidlas::ops {
namespace {

using ir::stride_class;

/// A scale, and the largest and least magnitudes in each chunk.
constexpr int scaling_bytes = 4 + 8 * staging::most_chunks;

constexpr std::int64_t negligible_bytes = 1 << 20;

std::int64_t stored_bytes(core::view const& v) {
  return core::breadth(v.stored, v.size.rows) * v.size.cols *
         (core::varies_in_batch(v) ? v.size.batches : 1) * core::info(v.type).bytes;
}

bool can_be_read_in_place(ir::operand const& o, element_type type) {
  const bool is_whole =
      core::is_plain(o.view) || o.view.outside == core::outside_band::stored_zeros;
  const bool has_runs = o.strides == stride_class::down || o.strides == stride_class::across;
  // Asynchronous copies move at least four bytes.
  return o.view.type == type && is_whole && has_runs && o.ascends() &&
         (o.aligned || core::info(type).bytes >= 4);
}

}  // namespace

staging::staging(ir::kernel const& k)
    : k_(&k), type_(k.factor_type()), is_scaled_(type_ == element_type::f32) {
  if (is_scaled_) type_ = element_type::f16;
  for (const int side : {0, 1}) {
    const int slot = factor_slot(k, side);
    ir::operand const& o = k.operands[slot];
    const bool is_packed = is_scaled_ || !can_be_read_in_place(o, type_);
    factors_.at(side) = {.name = side == 0 ? "a" : "b",
                         .extent = side == 0 ? "m" : "n",
                         .slot = slot,
                         .along_terms = (o.strides == stride_class::across) == (side == 0),
                         .is_packed = is_packed,
                         .is_aligned = is_packed || o.aligned};
  }
}

refusal staging::why_unsuited() const {
  if (k_->reduces != ir::lines::none) return "it cannot reduce a product";
  if (is_scaled_ && k_->exactness == precision::ieee)
    return "it takes floats only in the precisions split and tf32";
  if (!core::is_floating(type_) || type_ == element_type::c64)
    return fmt::format("it does not take {}", core::info(type_).name);
  return std::nullopt;
}

std::int64_t staging::strips() const {
  return (factors_[0].is_packed ? core::divide_up(k_->size.m, strip) : 0) +
         (factors_[1].is_packed ? core::divide_up(k_->size.n, strip) : 0);
}

std::int64_t staging::workspace_bytes() const {
  return strips() * strip *
         (core::round_up(k_->size.k, strip) * parts() * core::info(type_).bytes +
          (is_scaled_ ? scaling_bytes : 0));
}

bool staging::is_wasteful(device_limits const& device) const {
  const std::int64_t packed = workspace_bytes() * k_->batches;
  std::int64_t stored = core::count(k_->space()) * core::info(k_->type).bytes;
  for (factor const& f : factors_) stored += stored_bytes(k_->operands[f.slot].view);
  // The rest of the buffer is for the sums of a split.
  return packed > std::min(device.largest_buffer / 2, 4 * stored + negligible_bytes);
}

std::string staging::place(factor const& f) const {
  const bool is_down = k_->operands[f.slot].strides == stride_class::down;
  return render(f.is_packed ? R"(
    global $T* const factor_$x = (global $T*)share;
    const long pitch_$x = $packed_pitch;
    share += line_bytes * lines_$x;)"
                            : R"(
    global const $T* const factor_$x = x$slot;
    const long pitch_$x = numbers.$stride$slot & -$alignment;  // That of a single run may be anything.)",
                {{"T", core::info(type_).stored},
                 {"x", f.name},
                 {"slot", f.slot},
                 {"stride", is_down ? "col_stride" : "row_stride"},
                 {"alignment", f.is_aligned ? ir::alignment_bytes / core::info(type_).bytes : 1},
                 {"packed_pitch", f.along_terms ? "terms" : fmt::format("lines_{}", f.name)}});
}

std::string staging::prologue() const {
  const bool is_batch = k_->batches > 1;
  return render(
      R"(
    const index_t lines_a = (m + $strip - 1) / $strip * $strip, lines_b = (n + $strip - 1) / $strip * $strip;
    const index_t terms = (k + $strip - 1) / $strip * $strip * $parts;
    const size_t line_bytes = (size_t)terms * $bytes, packed_lines = (size_t)$packed_a * lines_a + $packed_b * lines_b;
    global char* share = workspace + $matrix * packed_lines * (line_bytes + $scaling_bytes);
    workspace += $matrices * packed_lines * (line_bytes + $scaling_bytes);
    $a
    $b
    $scales
    )",
      {{"strip", strip},
       {"parts", parts()},
       {"bytes", core::info(type_).bytes},
       {"packed_a", factors_[0].is_packed},
       {"packed_b", factors_[1].is_packed},
       {"matrix", is_batch ? "get_group_id(2)" : "0"},
       {"matrices", is_batch ? "get_num_groups(2)" : "1"},
       {"scaling_bytes", is_scaled_ ? scaling_bytes : 0},
       {"a", place(factors_[0])},
       {"b", place(factors_[1])},
       {"scales", is_scaled_ ? "global float* const scales = (global float*)share;" : ""}});
}

}  // namespace atidlas::ops
