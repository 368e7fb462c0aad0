#include <fmt/core.h>

#include <atidlas/custom.hpp>
#include <atidlas/error.hpp>
#include <atidlas/indexing.hpp>

#include "core/text.hpp"
#include "ir/operations.hpp"
#include "runtime/profile_store.hpp"

namespace atidlas::detail {

definition const& enrol(any_template const& family) {
  runtime::enrol(family);
  return define({.name = std::string(family.operation)});
}

shape called_shape(definition const& operation, shape result, int rank) {
  if (result.batches != 1 || (rank == 1 && result.cols != 1)) {
    throw shape_error(fmt::format("{} gave {} as the shape of a {}", operation.name,
                                  core::describe(result), rank == 1 ? "vector" : "matrix"));
  }
  return checked_shape(result.rows, result.cols);
}

definition const& row_grouping() { return ir::sum_rows_by(); }

}  // namespace atidlas::detail
