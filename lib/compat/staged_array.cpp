#include "compat/staged_array.hpp"

#include <cstring>
#include <utility>

#include "core/element_types.hpp"
#include "core/structure.hpp"

namespace atidlas::compat {
namespace {

constexpr std::int64_t most_small_elements = std::int64_t{64} * 64;
// A driver pays for each run of a rectangle, and NVIDIA's takes no pitch past an int.
constexpr std::int64_t least_run_bytes = 1024;
constexpr std::int64_t pitch_limit = std::int64_t{1} << 31;

bool is_triangle(core::view const& v) {
  const auto [below, above] = v.stored;
  return v.size.rows == v.size.cols && std::min(below, above) <= 0 &&
         std::max(below, above) >= v.size.rows - 1;
}

/// A view with the stored elements of `v` and as few others as may be, and its length in memory.
std::pair<core::view, std::int64_t> compact(core::view const& v) {
  const auto [rows, cols, batches] = v.size;
  core::view result = core::dense_view(v.type, v.size, layout::column_major);
  std::int64_t length = rows * cols;
  if (core::is_banded(v) && is_triangle(v)) {
    result =
        unpacked(result, rows,
                 core::is_upper(v) ? detail::structure_kind::upper : detail::structure_kind::lower);
    length = rows * (rows + 1) / 2;
  } else if (core::is_banded(v)) {
    const core::band widths = core::with_diagonal(v.stored);
    const shape bands{widths.below + widths.above + 1, cols};
    // The bands of a wide matrix can be longer than the matrix.
    if (const auto banded = bands.rows * std::min(cols, rows + widths.above); banded < length) {
      result =
          from_bands(core::dense_view(v.type, bands, layout::column_major), rows, cols, widths);
      length = banded;
    }
  }
  result.stored = v.stored;
  return {result, length};
}

std::byte* bytes_of(core::view const& on_host) {
  return static_cast<std::byte*>(
      static_cast<void*>(on_host.memory));  // NOLINT(*-casting-through-void)
}

}  // namespace

staged_array::staged_array(runtime::engine& on, core::view const& original)
    : engine_(&on), original_(original) {
  const bool is_large = core::count(original.size) > most_small_elements;
  const bool turns = is_large && original.size.cols > 1 && layout_of(original) == layout::row_major;
  const bool repeats = original.size.cols == 1 && original.row_stride == 0;
  on_host_ = core::unbounded(original);
  on_host_.stored = original.stored;
  on_host_.conjugated = false;
  if (repeats) on_host_.size.rows = 1;
  if (turns) on_host_ = transposed(on_host_);

  const auto [moved, length] = compact(on_host_);
  transit_elements_ = length;
  in_transit_ = in_scratch(moved, length);
  if (is_large && core::is_packed(moved) && !core::is_packed(original)) {
    unpacked_ = in_scratch(core::dense_view(moved.type, moved.size, layout::column_major),
                           core::count(moved.size));
    unpacked_->stored = moved.stored;
  }

  twin_ = unpacked_.value_or(in_transit_);
  if (turns) twin_ = transposed(twin_);
  if (repeats) twin_.row_stride = 0;
  twin_.size = original.size;
  twin_.conjugated = original.conjugated;
  twin_.outside = original.outside;
  twin_.diagonal = original.diagonal;
}

staged_array::~staged_array() {
  for (runtime::memory_pool::block& each : blocks_) engine_->give_back(std::move(each));
}

core::view staged_array::in_scratch(core::view v, std::int64_t elements) {
  v.memory =
      blocks_.emplace_back(engine_->borrow(elements * core::info(v.type).bytes)).memory.get();
  return v;
}

std::optional<driver::host_runs> staged_array::direct_runs() const {
  const std::int64_t bytes = core::info(on_host_.type).bytes;
  const auto [rows, cols, batches] = on_host_.size;
  const driver::host_runs runs{bytes_of(original_) + on_host_.offset * bytes, rows * bytes, cols,
                               (cols > 1 ? on_host_.col_stride : rows) * bytes};
  const bool suits_driver =
      runs.pitch == runs.length ||
      (runs.length >= least_run_bytes && runs.pitch > runs.length && runs.pitch < pitch_limit);
  if (core::is_plain(on_host_) && on_host_.row_stride == 1 && suits_driver) return runs;
  return std::nullopt;
}

driver::host_runs staged_array::gathered_runs() {
  gathered_.resize(transit_elements_ * core::info(on_host_.type).bytes,
                   boost::container::default_init);
  return {gathered_.data(), std::ssize(gathered_)};
}

template <class Copy>
void staged_array::for_each_run(Copy copy) {
  const std::int64_t bytes = core::info(on_host_.type).bytes;
  const auto [rows, cols, batches] = on_host_.size;
  const auto [below, above] = on_host_.stored;
  const bool is_contiguous = on_host_.row_stride == 1 && on_host_.row_growth == 0;
  for (std::int64_t j = 0; j < cols; ++j) {
    const std::int64_t first = j - std::min(j, above);
    const std::int64_t end = j + 1 + std::min(rows - j - 1, below);
    const std::int64_t run = is_contiguous ? end - first : 1;
    for (std::int64_t i = first; i < end; i += run) {
      copy(bytes_of(original_) + core::address(on_host_, i, j) * bytes,
           &gathered_[core::address(in_transit_, i, j) * bytes], run * bytes);
    }
  }
}

void staged_array::upload() {
  if (std::exchange(is_uploaded_, true)) return;
  std::optional<driver::host_runs> runs = direct_runs();
  if (!runs) {
    runs = gathered_runs();
    for_each_run([](std::byte const* host, std::byte* gathered, std::size_t bytes) {
      std::memcpy(gathered, host, bytes);
    });
  }
  runtime::with_room(*engine_, [&] { engine_->queue().start_writing(in_transit_.memory, *runs); });
  if (unpacked_) engine_->copy(in_transit_, *unpacked_);
}

void staged_array::download() {
  if (unpacked_) engine_->copy(*unpacked_, in_transit_);
  // A read that fails may have written anything, so it must not land on values that a call needs.
  if (const auto runs = direct_runs(); runs && !is_uploaded_)
    return engine_->queue().read(in_transit_.memory, *runs);
  engine_->queue().read(in_transit_.memory, gathered_runs());
  for_each_run([](std::byte* host, std::byte const* gathered, std::size_t bytes) {
    std::memcpy(host, gathered, bytes);
  });
}

}  // namespace atidlas::compat
