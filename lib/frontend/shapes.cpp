#include <fmt/core.h>

#include <algorithm>
#include <atidlas/covariance.hpp>
#include <atidlas/detail/each_line.hpp>
#include <atidlas/error.hpp>
#include <atidlas/joins.hpp>
#include <atidlas/matrix_functions.hpp>
#include <atidlas/progressions.hpp>
#include <atidlas/shapes.hpp>
#include <cmath>
#include <optional>

#include "core/text.hpp"
#include "core/view.hpp"

namespace atidlas::detail {

view places_in(shape size) {
  closed_shape(op::view, size);
  return core::dense_view(element_type::f32, size, layout::column_major);
}

view element_of(view const& v, std::int64_t place) {
  if (place < 0 || place >= core::count(v.size)) {
    throw shape_error(
        fmt::format("there is no element {} in a {} array", place, core::describe(v.size)));
  }
  return element_of(v, place % v.size.rows, place / v.size.rows);
}

std::int64_t length_of(shape line) {
  if (line.batches == 1 && (line.rows == 1 || line.cols == 1 || core::count(line) == 0))
    return core::count(checked_shape(line.rows, line.cols));
  throw shape_error(
      fmt::format("a vector cannot be {}: it has one column or one row", core::describe(line)));
}

void check_line(shape size, bool across) {
  if ((across ? size.rows : size.cols) == 1) return;
  throw shape_error(fmt::format("cannot combine each {0} with {1}, which is not one {0}",
                                across ? "row" : "column", core::describe(size)));
}

std::int64_t count_of_steps(double first, double step, double last) {
  if (step == 0) return 0;
  const double steps = std::floor((last - first) / step);
  if (steps < 0) return 0;
  if (steps < static_cast<double>(core::most_elements)) return static_cast<std::int64_t>(steps) + 1;
  throw numerical_error(
      fmt::format("cannot count from {} to {} in steps of {}", first, last, step));
}

std::int64_t whole_number(double value) {
  if (value == std::floor(value) && std::abs(value) < 0x1p63)
    return static_cast<std::int64_t>(value);
  throw numerical_error(fmt::format("cannot count in integers with {}", value));
}

void check_square(char const* function, shape size) {
  if (size.rows == size.cols && !is_open(size)) return;
  throw shape_error(
      fmt::format("{} takes a square matrix, not {}", function, core::describe(size)));
}

void check_observations(shape a, shape b) {
  if (a.rows == b.rows) return;
  throw shape_error(
      fmt::format("cannot pair {} observations with {}: each is a row, or an element of a vector",
                  a.rows, b.rows));
}

bool is_along_rows(std::int64_t dim) {
  if (dim == 0 || dim == 1) return dim == 1;
  throw shape_error(
      fmt::format("there is no dimension {}: 0 is for each column, and 1 for each row", dim));
}

view reshaped_places(shape given, shape wanted) {
  checked_shape(wanted.rows, wanted.cols, wanted.batches);
  if (core::count(closed_shape(op::view, given)) == core::count(wanted)) return places_in(wanted);
  throw shape_error(fmt::format("cannot reshape {} to {}: the numbers of elements differ",
                                core::describe(given), core::describe(wanted)));
}

std::pair<view, shape> repeated_places(shape size, shape copies, repetition kind) {
  closed_shape(op::view, size);
  const shape whole = checked_shape(core::count(checked_shape(size.rows, copies.rows)),
                                    core::count(checked_shape(size.cols, copies.cols)));
  if (core::count(whole) == 0) return {places_in(whole), whole};
  // From the inside out, two axes make the result's rows, and two its columns.
  view v;
  if (kind == repetition::of_whole) {
    v = {.size = {size.rows, copies.rows, whole.cols}, .col_stride = 0, .batch_stride = size.rows};
    v.outer[0] = {copies.cols, 0};
  } else {
    v = {.size = {copies.rows, size.rows, whole.cols}, .row_stride = 0};
    v.outer[0] = {size.cols, size.rows};
  }
  return {v, whole};
}

shape joined_shape(flat_trees parts, bool side_by_side) {
  const auto as_stacked = [&](shape size) { return side_by_side ? core::turned(size) : size; };
  std::optional<shape> first;
  std::int64_t length = 0;
  for (const flat_tree part : parts) {
    const shape size = closed_shape(op::join, part.back().size);
    if (core::count(size) == 0) continue;
    if (!first) first = size;
    if (as_stacked(size).cols != as_stacked(*first).cols) {
      throw shape_error(fmt::format("cannot put {} {} {}: the numbers of {} differ",
                                    core::describe(size), side_by_side ? "beside" : "below",
                                    core::describe(*first), side_by_side ? "rows" : "columns"));
    }
    length += as_stacked(size).rows;
  }
  return as_stacked({length, as_stacked(first.value_or(parts.begin()->back().size)).cols});
}

context context_of_parts(flat_trees parts) {
  for (const flat_tree part : parts) {
    if (std::ranges::any_of(part, [](node const& n) { return n.owner != nullptr; }))
      return context_of(part);
  }
  return default_context();
}

void evaluate_parts(array_handle const& target, flat_trees parts, bool side_by_side) {
  std::int64_t end = 0;
  for (const flat_tree part : parts) {
    const shape size = part.back().size;
    if (core::count(size) == 0) continue;
    const range own(end, end + (side_by_side ? size.cols : size.rows));
    end = own.end;
    view const& whole = target.elements();
    evaluate({target, side_by_side ? block_of(whole, all, own) : block_of(whole, own, all)}, part);
  }
}

}  // namespace atidlas::detail
