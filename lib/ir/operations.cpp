#include "ir/operations.hpp"

namespace atidlas::ir {

using detail::define;
using detail::definition;

definition const& symv() {
  static definition const& operation = define({.name = "symv", .takes_factors = true});
  return operation;
}

definition const& sum_rows_by() {
  static definition const& operation = define({.name = "sum_rows_by", .checks_indices = true});
  return operation;
}

definition const& triangular_solve(std::int64_t cols) {
  static definition const& of_vector = define({.name = "trsv", .takes_factors = true});
  static definition const& of_matrix = define({.name = "trsm", .takes_factors = true});
  return cols == 1 ? of_vector : of_matrix;
}

definition const& cholesky() {
  static definition const& operation = define({.name = "cholesky"});
  return operation;
}

definition const& lu() {
  static definition const& operation = define({.name = "lu", .writes_operands = true});
  return operation;
}

definition const& put_rows() {
  static definition const& operation = define({.name = "put_rows"});
  return operation;
}

}  // namespace atidlas::ir
