#pragma once

#include <algorithm>
#include <array>
#include <atidlas/detail/node.hpp>
#include <cstddef>
#include <string_view>

namespace atidlas::ir {

using detail::flat_tree;
using detail::node;
using detail::op;
using detail::scalar_bits;

/// One row of the operator table.
///
/// A pattern is OpenCL C that is right for scalars and for vectors alike. `$a`, `$b` and `$c` are
/// the operands, `$T` their type, and `$F` the suffix that gives a math constant that type.
struct operator_info {
  op code;
  std::string_view name;
  int arity;
  std::string_view pattern{};
  std::string_view integer_pattern{};  ///< Where integers need another one.
  bool yields_mask = false;
  bool periodic = false;  ///< It starts by reducing its argument.
};

constexpr operator_info predicate(op code, std::string_view name, int arity,
                                  std::string_view pattern) {
  return {.code = code, .name = name, .arity = arity, .pattern = pattern, .yields_mask = true};
}

constexpr operator_info periodic(op code, std::string_view name, std::string_view pattern) {
  return {.code = code, .name = name, .arity = 1, .pattern = pattern, .periodic = true};
}

inline constexpr auto operator_table = std::to_array<operator_info>({
    {op::array, "array", 0},
    {op::scalar, "scalar", 0},
    {op::constant, "constant", 0},
    {op::row_index, "row_index", 0},
    {op::scaled_target, "scaled_target", 0},
    {op::transpose, "trans", 1},
    {op::each_col, "each_col", 1},
    {op::on_diagonal, "diag", 1},
    {op::product, "*", 2},
    {op::cast, "cast", 1, "$a"},
    {op::negate, "-", 1, "-$a"},
    {op::add, "+", 2, "$a + $b"},
    {op::subtract, "-", 2, "$a - $b"},
    {op::multiply, "%", 2, "$a * $b"},
    // A CPU traps on integer division by 0, and on the lowest integer divided by -1.
    {op::divide, "/", 2, "$a / $b",
     "($b == 0 || $b == -1) ? $a * $b : $a / (($b == 0 || $b == -1) ? ($T)(1) : $b)"},
    // OpenCL's max is undefined for NaN, and its fmax drops one.
    {op::maximum, "maximum", 2, "($a > $b || isnan($a)) ? $a : $b", "max($a, $b)"},
    {op::minimum, "minimum", 2, "($a < $b || isnan($a)) ? $a : $b", "min($a, $b)"},
    {op::where, "where", 3, "$a ? $b : $c"},
    predicate(op::equal, "==", 2, "$a == $b"),
    predicate(op::not_equal, "!=", 2, "$a != $b"),
    predicate(op::less, "<", 2, "$a < $b"),
    predicate(op::less_equal, "<=", 2, "$a <= $b"),
    predicate(op::greater, ">", 2, "$a > $b"),
    predicate(op::greater_equal, ">=", 2, "$a >= $b"),
    predicate(op::logical_not, "!", 1, "!$a"),
    predicate(op::logical_and, "&&", 2, "$a & $b"),
    predicate(op::logical_or, "||", 2, "$a | $b"),
    {op::abs, "abs", 1, "fabs($a)", "max($a, -$a)"},
    {op::floor, "floor", 1, "floor($a)"},
    {op::ceil, "ceil", 1, "ceil($a)"},
    {op::sqrt, "sqrt", 1, "sqrt($a)"},
    {op::pow, "pow", 2, "pow($a, $b)"},
    {op::exp, "exp", 1, "exp($a)"},
    {op::expm1, "expm1", 1, "expm1($a)"},
    {op::log, "log", 1, "log($a)"},
    {op::log1p, "log1p", 1, "log1p($a)"},
    periodic(op::sin, "sin", "sin($a)"),
    periodic(op::cos, "cos", "cos($a)"),
    periodic(op::tan, "tan", "tan($a)"),
    {op::tanh, "tanh", 1, "tanh($a)"},
    {op::erf, "erf", 1, "erf($a)"},
    {op::sigmoid, "sigmoid", 1, "1 / (1 + exp(-$a))"},
    {op::gelu, "gelu", 1, "$a / 2 * (1 + erf($a * M_SQRT1_2$F))"},
});

static_assert(std::ranges::all_of(operator_table,
                                  [](operator_info const& row) {
                                    return &row ==
                                           &operator_table.at(static_cast<std::size_t>(row.code));
                                  }),
              "the table is in the order of the enumerators");

constexpr operator_info const& info(op code) {
  return operator_table[static_cast<std::size_t>(code)];
}

/// The type of what `code` yields when it computes in `type`.
constexpr element_type result_type(op code, element_type type) {
  return info(code).yields_mask ? element_type::boolean : type;
}

}  // namespace atidlas::ir
