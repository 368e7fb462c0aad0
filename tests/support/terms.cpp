#include "support/terms.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "ir/operators.hpp"
#include "support/tree_interpreter.hpp"

namespace test {
namespace {

namespace detail = ad::detail;
using ad::element_type;
using detail::node;
using detail::op;

term branch(node const& root, element_type type, int rank, std::vector<term> const& operands) {
  term result{{}, type, rank, std::string(ad::ir::info(root.code).name) + "("};
  for (term const& operand : operands) {
    if (!result.nodes.empty()) result.text += ", ";
    result.text += operand.text;
    result.nodes.insert(result.nodes.end(), operand.nodes.begin(), operand.nodes.end());
  }
  result.nodes.push_back(root);
  result.text += ")";
  return result;
}

bool is_number(term const& t) { return t.nodes.back().code == op::scalar; }

detail::standing standing_of(term const& t) {
  if (is_number(t)) return detail::standing::host_scalar;
  return t.rank == 0 ? detail::standing::device_scalar : detail::standing::array;
}

element_type common_type(term const& a, term const& b) {
  return detail::promoted(a.type, standing_of(a), b.type, standing_of(b));
}

}  // namespace

std::string name_of(element_type type) { return std::string(detail::info(type).name); }

term array_term(detail::array_handle const& array, int rank, std::string name) {
  term result{{node{}}, array.elements().type, rank, std::move(name)};
  array.write(result.nodes.data());
  if (rank == 0) result.nodes.push_back({.code = op::everywhere});
  return result;
}

term number_term(int value) {
  const node leaf{.type = element_type::i32, .value = detail::scalar_bits(value)};
  return {{leaf}, element_type::i32, 0, std::to_string(value)};
}

term index_term(ad::shape size, int rank) {
  const node leaf{.code = op::index, .type = element_type::i64, .size = size};
  return {{leaf}, element_type::i64, rank, fmt::format("row_index({}, {})", size.rows, size.cols)};
}

term elementwise_term(op code, std::vector<term> operands) {
  const std::size_t last = operands.size() - 1;
  element_type type =
      last == 0 ? operands[0].type : common_type(operands[last - 1], operands[last]);
  if (code != op::where) type = detail::arithmetic_in(type);

  node root{.code = code, .type = type};
  int rank = 0;
  for (term& operand : operands) {
    root.size = detail::elementwise_shape(code, root.size, operand.size());
    rank = std::max(rank, operand.rank);
    if (!is_number(operand)) continue;
    node& number = operand.nodes.back();
    number.type = type;
    number.value =
        with_type(type, [&]<class T>(T) { return detail::captured<T>(number.value.as<int>()); });
  }
  const bool compares = code == op::less || code == op::equal;
  return branch(root, compares ? element_type::boolean : type, rank, operands);
}

term cast_term(element_type type, term const& operand) {
  term result = branch({.code = op::cast, .type = type, .size = operand.size()}, type, operand.rank,
                       {operand});
  result.text = fmt::format("cast<{}>({})", name_of(type), operand.text);
  return result;
}

term transposed_term(term const& matrix) {
  return branch(detail::transposition(matrix.size()), matrix.type, 2, {matrix});
}

term each_col_term(term const& vector) {
  return branch({.code = op::each_col, .size = {vector.size().rows, detail::open_extent}},
                vector.type, 2, {vector});
}

term product_term(term const& a, term const& b) {
  const bool floating = detail::is_floating(common_type(a, b));
  const term left = floating ? a : cast_term(element_type::f32, a);
  const element_type type = common_type(left, b);
  return branch(
      {.code = op::product, .type = type, .size = detail::product_shape(a.size(), b.size())}, type,
      b.rank, {left, b});
}

term reduction_term(op code, term const& operand, int rank) {
  const element_type type =
      code == op::sum ? detail::summed_in(operand.type) : detail::arithmetic_in(operand.type);
  const node root{.code = code,
                  .type = type,
                  .size = detail::reduced_shape(code, operand.size(), /*whole=*/rank == 0)};
  const bool place = code == op::argmax || code == op::argmin;
  term result = branch(root, place ? element_type::i64 : type, rank, {operand});
  if (rank == 1) result.text.insert(result.text.size() - 1, ", per_row");
  return result;
}

term take_rows_term(term const& source, term const& indices) {
  const ad::shape size{indices.size().rows, source.size().cols};
  const term spread = branch({.code = op::each_col, .size = size}, element_type::i64, 2, {indices});
  return branch({.code = op::take_row, .type = source.type, .size = size}, source.type, source.rank,
                {source, spread});
}

}  // namespace test
