#include "core/structure.hpp"

#include <fmt/core.h>

#include <atidlas/detail/type_rules.hpp>
#include <atidlas/error.hpp>

#include "core/text.hpp"

namespace atidlas::core {

view unbounded(view v) {
  v.stored = {};
  v.outside = outside_band::zeros;
  v.diagonal = diagonal_kind::stored;
  return v;
}

view stored_part(view v) {
  v.outside = outside_band::zeros;
  if (v.diagonal == diagonal_kind::unit) v.diagonal = diagonal_kind::stored;
  return v;
}

view strict_part(view v) {
  view result = unbounded(v);
  result.stored = is_upper(v) ? band{-1, v.stored.above} : band{v.stored.below, -1};
  return result;
}

view reflected(view part, outside_band mirror) {
  return transposed(mirror == outside_band::conjugate_mirror ? conjugated(part) : part);
}

view sub_block(view v, std::int64_t i, std::int64_t j, std::int64_t rows, std::int64_t cols) {
  const std::int64_t col_growth = v.col_growth * v.row_stride;
  const std::int64_t row_growth = v.row_growth * v.col_stride;
  v.offset = address(v, i, j);
  v.col_stride += col_growth * j;
  v.row_stride += row_growth * i;
  v.size.rows = rows;
  v.size.cols = cols;
  if (!is_banded(v)) return v;

  v.stored = {std::clamp(v.stored.below + j - i, -cols, rows),
              std::clamp(v.stored.above - j + i, -rows, cols)};
  if (i == j) return v;
  v.diagonal = diagonal_kind::stored;
  return contains(v.stored, {rows - 1, cols - 1}) ? unbounded(v) : v;
}

}  // namespace atidlas::core

namespace atidlas::detail {
namespace {

bool reads_lower(structure_kind how) {
  return how == structure_kind::lower || how == structure_kind::unit_lower;
}

}  // namespace

shape square_shape(shape size) {
  if (size.rows == size.cols && size.rows >= 0) return size;
  throw shape_error(
      fmt::format("cannot take a triangle of a {} matrix: it is not square", core::describe(size)));
}

view read_as(view v, structure_kind how) {
  const std::int64_t side = square_shape(v.size).rows;
  if (how == structure_kind::symmetric || how == structure_kind::hermitian) {
    const bool conjugates = how == structure_kind::hermitian && is_complex(v.type);
    v.outside = conjugates ? outside_band::conjugate_mirror : outside_band::mirror;
    if (conjugates && v.diagonal == diagonal_kind::stored) v.diagonal = diagonal_kind::real;
    return v;
  }
  if (how == structure_kind::diagonal) {
    v.stored = {0, 0};
    return v;
  }
  const bool is_unit = how == structure_kind::unit_lower || how == structure_kind::unit_upper;
  const std::int64_t other_side = is_unit ? -1 : 0;
  v.stored = reads_lower(how) ? band{std::min(v.stored.below, side), other_side}
                              : band{other_side, std::min(v.stored.above, side)};
  if (is_unit) v.diagonal = diagonal_kind::unit;
  return v;
}

void check_packed_length(std::int64_t length, std::int64_t side) {
  constexpr std::int64_t largest_side = std::int64_t{1} << 28;
  if (side < 0 || side > largest_side) {
    throw shape_error(fmt::format("a packed triangle cannot have {} rows", side));
  }
  if (const std::int64_t needed = side * (side + 1) / 2; length != needed) {
    throw shape_error(
        fmt::format("a packed {0}x{0} triangle has {1} elements, but the vector has {2}", side,
                    needed, length));
  }
}

// Column j of an upper triangle has j + 1 elements. That of a lower one has n - j, and starts a row
// further down than the one before.
view unpacked(view elements, std::int64_t side, structure_kind how) {
  elements.size = {side, side};
  elements.col_growth = reads_lower(how) ? -1 : 1;
  elements.col_stride = elements.row_stride * (reads_lower(how) ? side - 1 : 1);
  return read_as(elements, how);
}

view from_bands(view bands, std::int64_t rows, std::int64_t cols, band widths) {
  const auto refuse = [&](std::string const& why) {
    throw shape_error(
        fmt::format("cannot see {} as the bands of a {}x{} matrix with {} below and {} above: {}",
                    core::describe(bands.size), rows, cols, widths.below, widths.above, why));
  };
  if (std::min({rows, cols, widths.below, widths.above}) < 0) refuse("a size is negative");
  if (bands.size.cols != cols) refuse("it needs a column for each of the matrix's");
  if (widths.below >= bands.size.rows - widths.above) refuse("it needs below + above + 1 rows");
  if (rows > core::most_elements / std::max<std::int64_t>(cols, 1))
    refuse("the matrix is too large");

  bands.size = {rows, cols};
  bands.offset += widths.above * bands.row_stride;
  bands.col_stride -= bands.row_stride;
  bands.stored = {std::min(widths.below, rows), std::min(widths.above, cols)};
  return bands;
}

}  // namespace atidlas::detail
