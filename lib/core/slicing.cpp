#include <fmt/core.h>

#include <algorithm>
#include <atidlas/detail/view.hpp>
#include <atidlas/error.hpp>
#include <string_view>
#include <utility>

#include "core/structure.hpp"
#include "core/text.hpp"

namespace atidlas::detail {
namespace {

/// Narrows the rows of `v`. `what` and `whole` are for the message.
view pick_rows(view v, selection rows, std::string_view what, shape whole) {
  if (rows.whole) return v;
  const auto [begin, end, step] = rows.indices;
  const std::int64_t extent = v.size.rows;
  const bool inside = step > 0 ? 0 <= begin && begin <= end && end <= extent
                               : -1 <= end && end <= begin && begin < extent;
  if (step == 0 || !inside) {
    throw shape_error(fmt::format(
        "cannot take {} range({}, {}, {}) of a {} array: {}", what, begin, end, step,
        core::describe(whole),
        step == 0 ? "the step is 0" : "a range stays inside the array, and steps towards its end"));
  }
  v.size.rows = begin == end ? 0 : (end - begin - (step > 0 ? 1 : -1)) / step + 1;
  if (v.size.rows > 0) v.offset += begin * v.row_stride;
  if (v.size.rows > 1) v.row_stride *= step;
  return v;
}

void check_index(std::int64_t index, std::int64_t extent, std::string_view what, shape whole) {
  if (index < 0 || index >= extent) {
    throw shape_error(
        fmt::format("there is no {} {} in a {} array", what, index, core::describe(whole)));
  }
}

}  // namespace

view block_of(view v, selection rows, selection cols) {
  const shape whole = v.size;
  v = pick_rows(v, rows, "rows", whole);
  return transposed(pick_rows(transposed(v), cols, "columns", whole));
}

view col_of(view v, std::int64_t j) {
  check_index(j, v.size.cols, "column", v.size);
  v.offset += j * v.col_stride;
  v.size.cols = 1;
  return v;
}

view row_of(view const& v, std::int64_t i) {
  check_index(i, v.size.rows, "row", v.size);
  return col_of(transposed(v), i);
}

view diagonal_of(view v, std::int64_t k) {
  if (k < -v.size.rows || k > v.size.cols) {
    throw shape_error(
        fmt::format("there is no diagonal {} in a {} array", k, core::describe(v.size)));
  }
  if (k < 0) {
    v = transposed(v);
    k = -k;
  }
  v.offset += k * v.col_stride;
  v.size = {std::min(v.size.rows, v.size.cols - k), 1};
  v.row_stride += v.col_stride;
  return v;
}

view element_of(view v, std::int64_t i, std::int64_t j) {
  check_index(i, v.size.rows, "row", v.size);
  check_index(j, v.size.cols, "column", v.size);
  if (core::is_mirrored(v) && (core::is_upper(v) ? i > j : i < j))
    v = core::reflected(v, v.outside);
  v.outside = outside_band::zeros;
  return core::sub_block(v, i, j, 1, 1);
}

view matrix_of(view batch, std::int64_t index) {
  check_index(index, batch.size.batches, "matrix", batch.size);
  batch.offset += index * std::exchange(batch.batch_stride, 0);
  batch.size.batches = 1;
  return batch;
}

}  // namespace atidlas::detail
