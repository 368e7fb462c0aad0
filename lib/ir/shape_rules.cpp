#include <fmt/core.h>

#include <algorithm>
#include <atidlas/detail/node.hpp>
#include <atidlas/error.hpp>

#include "core/text.hpp"
#include "ir/operators.hpp"

namespace atidlas::detail {
namespace {

using core::describe;

// Leaves room for the size in bytes, and for sums of a few addresses, in 64 bits.
constexpr std::int64_t most_elements = std::int64_t{1} << 56;

bool fit(std::int64_t a, std::int64_t b) { return a == b || a == open_extent || b == open_extent; }
bool fit(shape a, shape b) { return fit(a.rows, b.rows) && fit(a.cols, b.cols); }

char const* remedy(shape a, shape b) {
  if (!fit(a, {b.cols, b.rows})) return "";
  return is_open(a) || is_open(b) ? "; are each_row and each_col mixed up?"
                                  : "; is a trans missing?";
}

}  // namespace

shape checked_shape(std::int64_t rows, std::int64_t cols) {
  if (rows < 0 || cols < 0) {
    throw shape_error(fmt::format("an array cannot be {}x{}: an extent is negative", rows, cols));
  }
  if (std::max<std::int64_t>(rows, 1) > most_elements / std::max<std::int64_t>(cols, 1)) {
    throw out_of_memory(fmt::format("a {}x{} array is larger than any memory", rows, cols));
  }
  return {rows, cols};
}

shape elementwise_shape(op code, shape a, shape b) {
  if (!fit(a, b)) {
    throw shape_error(fmt::format("cannot apply '{}' to {} and {}: the shapes differ{}",
                                  ir::info(code).name, describe(a), describe(b), remedy(a, b)));
  }
  return {std::max(a.rows, b.rows), std::max(a.cols, b.cols)};
}

shape product_shape(shape lhs, shape rhs) {
  if (is_open(lhs) || is_open(rhs)) {
    throw shape_error(
        fmt::format("cannot multiply {} by {}: a broadcast has no size until it is combined with a "
                    "matrix; did you mean outer(x, y)?",
                    describe(lhs), describe(rhs)));
  }
  if (lhs.cols != rhs.rows) {
    throw shape_error(fmt::format(
        "cannot multiply {} by {}: the left operand has {} columns but the right has {} rows{}",
        describe(lhs), describe(rhs), lhs.cols, rhs.rows,
        lhs.cols == rhs.cols   ? "; did you mean A * trans(B)?"
        : lhs.rows == rhs.rows ? "; did you mean trans(A) * B?"
                               : ""));
  }
  return checked_shape(lhs.rows, rhs.cols);
}

shape diagonal_shape(std::int64_t length, std::int64_t k) {
  const std::int64_t side = length + std::abs(std::clamp(k, -most_elements, most_elements));
  return checked_shape(side, side);
}

void check_assignment(shape target, shape value) {
  if (!fit(target, value)) {
    throw shape_error(fmt::format("cannot assign {} to {}: the shapes differ{}", describe(value),
                                  describe(target), remedy(target, value)));
  }
}

}  // namespace atidlas::detail
