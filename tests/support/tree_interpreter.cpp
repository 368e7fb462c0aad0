#include "support/tree_interpreter.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "support/host_reductions.hpp"

namespace test {
namespace {

using ad::detail::node;
using ad::detail::op;
using ad::detail::open_extent;
using element_rule = std::function<double(int64_t, int64_t)>;

constexpr double exact_in_float = 1 << 24;

/// An intermediate result. An open extent is stored once.
struct value {
  ad::shape size;
  host_matrix cells;
  double bound;  ///< No way to compute it passes through a larger magnitude.
  bool floating = false;

  double operator()(int64_t i, int64_t j) const {
    return cells(size.rows == open_extent ? 0 : i, size.cols == open_extent ? 0 : j);
  }
};

value make(node const& at, double bound, element_rule const& element) {
  const auto stored = [](int64_t extent) { return extent == open_extent ? 1 : extent; };
  const host_matrix cells(stored(at.size.rows), stored(at.size.cols), element);
  return {at.size, cells,
          std::max({bound, 1.0, reduced(cells, max_of)(0), -reduced(cells, min_of)(0)})};
}

int64_t address(ad::detail::view const& v, int64_t i, int64_t j) {
  return v.offset + i * v.row_stride + j * v.col_stride;
}

int operand_count(op code) {
  switch (code) {
    case op::array:
    case op::scalar:
    case op::index: return 0;
    case op::where: return 3;
    case op::product:
    case op::take_row:
    case op::add:
    case op::subtract:
    case op::multiply:
    case op::maximum:
    case op::minimum:
    case op::less:
    case op::equal: return 2;
    default: return 1;
  }
}

double element_result(node const& at, std::array<double, 3> const& operands) {
  const auto [a, b, c] = operands;
  switch (at.code) {
    case op::negate: return -a;
    case op::abs: return std::abs(a);
    case op::add: return a + b;
    case op::subtract: return a - b;
    case op::multiply: return a * b;
    case op::maximum: return std::max(a, b);
    case op::minimum: return std::min(a, b);
    case op::less: return a < b ? 1 : 0;
    case op::equal: return a == b ? 1 : 0;
    case op::where: return a != 0 ? b : c;
    default: throw std::logic_error("the interpreter does not know this operation");
  }
}

value elementwise(node const& at, std::span<const value> operands) {
  double bound = at.code == op::multiply ? 1 : 0;
  for (value const& v : operands)
    bound = at.code == op::multiply ? bound * v.bound : bound + v.bound;
  return make(at, bound, [&](int64_t i, int64_t j) {
    std::array<double, 3> here{};
    std::ranges::transform(operands, here.begin(), [&](value const& v) { return v(i, j); });
    return element_result(at, here);
  });
}

value reduction(node const& at, value const& of, line_rule const& rule) {
  const bool whole = at.size.rows == open_extent;
  const host_matrix results =
      whole ? reduced(of.cells, rule) : reduced(of.cells, rule, ad::per_row);
  const int64_t terms = at.code == op::sum ? of.size.cols * (whole ? of.size.rows : 1) : 1;
  return make(at, of.bound * static_cast<double>(terms), results);
}

value evaluate(node const& at, std::span<const value> in, host_memory const& memory) {
  switch (at.code) {
    case op::array:
      return make(at, 0, [&](int64_t i, int64_t j) {
        return memory.at(at.array->memory).at(address(*at.array, i, j));
      });
    case op::scalar:
      return make(at, 0, [&](int64_t, int64_t) {
        return with_type(at.type, [&]<class T>(T) {
          if constexpr (std::is_arithmetic_v<T>) return static_cast<double>(at.value.as<T>());
          return std::nan("");
        });
      });
    case op::index:
      return make(at, 0, [&](int64_t i, int64_t j) { return i + j * at.value.as<int64_t>(); });
    case op::everywhere: return make(at, in[0].bound, in[0].cells);
    case op::transpose: return make(at, in[0].bound, transposed(in[0].cells));
    case op::each_col:
      return make(at, in[0].bound, [&](int64_t i, int64_t) { return in[0](i, 0); });
    case op::product:
      return make(at, in[0].bound * in[1].bound * static_cast<double>(in[0].size.cols),
                  product(in[0].cells, in[1].cells));
    case op::take_row:
      return make(at, in[0].bound, [&](int64_t i, int64_t j) {
        return in[0](static_cast<int64_t>(in[1](i, j)), j);
      });
    case op::cast:
      return make(at, in[0].bound, [&](int64_t i, int64_t j) {
        return stored_as(at.type, in[0](i, j), in[0].floating);
      });
    case op::sum: return reduction(at, in[0], sum_of);
    case op::max: return reduction(at, in[0], max_of);
    case op::min: return reduction(at, in[0], min_of);
    case op::argmax: return reduction(at, in[0], argmax_of);
    case op::argmin: return reduction(at, in[0], argmin_of);
    default: return elementwise(at, in);
  }
}

bool yields_floating(node const& at, std::span<const value> in) {
  switch (at.code) {
    case op::everywhere:
    case op::transpose:
    case op::each_col: return in[0].floating;
    case op::less:
    case op::equal:
    case op::argmax:
    case op::argmin: return false;
    default: return ad::detail::is_floating(at.type);
  }
}

}  // namespace

double stored_as(ad::element_type type, double value, bool from_floating) {
  switch (type) {
    case ad::element_type::boolean: return value == 0 ? 0 : 1;
    case ad::element_type::u8:
      return from_floating ? std::clamp(value, 0.0, 255.0) : value - 256 * std::floor(value / 256);
    case ad::element_type::f16: return ad::half(static_cast<float>(value));
    case ad::element_type::bf16: return ad::bfloat16(static_cast<float>(value));
    default: return value;
  }
}

bool interpret(ad::detail::view const& target, ad::detail::flat_tree tree, host_memory& memory) {
  std::vector<value> stack;
  for (node const& at : tree) {
    const int count = operand_count(at.code);
    const std::span operands = std::span(stack).last(count);
    value result = evaluate(at, operands, memory);
    result.floating = yields_floating(at, operands);
    if (result.bound > exact_in_float) return false;
    stack.erase(stack.end() - count, stack.end());
    stack.push_back(result);
  }
  for (int64_t j = 0; j < target.size.cols; ++j) {
    for (int64_t i = 0; i < target.size.rows; ++i) {
      const double cell = stored_as(target.type, stack.back()(i, j), stack.back().floating);
      if (!std::isfinite(cell)) return false;
      memory.at(target.memory).at(address(target, i, j)) = cell;
    }
  }
  return true;
}

}  // namespace test
