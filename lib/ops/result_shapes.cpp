#include <fmt/core.h>

#include <atidlas/detail/node.hpp>
#include <atidlas/error.hpp>
#include <atidlas/templates/gemm.hpp>
#include <atidlas/templates/gemv.hpp>
#include <atidlas/templates/matrix_axpy.hpp>
#include <atidlas/templates/reduction.hpp>
#include <atidlas/templates/row_groups.hpp>
#include <atidlas/templates/symv.hpp>
#include <atidlas/templates/triangular.hpp>

namespace atidlas {
namespace {

void check_two(std::string_view operation, std::span<const shape> operands) {
  if (operands.size() != 2) {
    throw shape_error(fmt::format("{} has 2 operands, not {}", operation, operands.size()));
  }
}

}  // namespace

shape matrix_axpy::result_shape(std::span<const shape> operands) {
  shape result = detail::any_shape;
  for (const shape size : operands)
    result = detail::elementwise_shape(detail::op::add, result, size);
  return result;
}

shape detail::product_template::result_shape(std::span<const shape> operands) {
  check_two(operation, operands);
  return product_shape(operands[0], operands[1]);
}

shape detail::reduction_template::result_shape(std::span<const shape> operands) {
  closed_shape(op::sum, matrix_axpy::result_shape(operands));
  return {1, 1};
}

shape detail::gemv_template::result_shape(std::span<const shape> operands) {
  return reduced_shape(op::sum, matrix_axpy::result_shape(operands), /*whole=*/false);
}

shape symv::result_shape(std::span<const shape> operands) {
  check_two(operation, operands);
  return detail::product_shape(detail::square_shape(operands[0]), operands[1]);
}

shape detail::solve_template::result_shape(std::span<const shape> operands) {
  check_two("a solve", operands);
  return solution_shape(square_shape(operands[0]), operands[1]);
}

shape row_groups::result_shape(std::span<const shape> operands) {
  check_two(operation, operands);
  return detail::grouped_shape(operands[0], operands[1].rows, 1);
}

}  // namespace atidlas
