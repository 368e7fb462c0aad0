#include <fmt/core.h>

#include <atidlas/custom.hpp>
#include <atidlas/error.hpp>

#include "core/text.hpp"
#include "ops/registry.hpp"
#include "runtime/profile_store.hpp"

namespace atidlas::detail {

operation_call::operation_call(std::string_view name) {
  ops::descriptor const* const found = ops::find_operation(name);
  if (found == nullptr || found->result_shape == nullptr) {
    throw profile_error(fmt::format(
        "cannot call \"{}\": no operation of that name has a result_shape in its descriptor",
        name));
  }
  operation_ = &define({.name = std::string(name)});
  shape_rule_ = found->result_shape;
}

operation_call::operation_call(any_template const& family) : shape_rule_(family.result_shape) {
  runtime::enrol(family);
  operation_ = &define({.name = std::string(family.operation)});
}

shape operation_call::result_shape(std::span<const shape> operands, int rank) const {
  const shape result = shape_rule_(operands);
  if (result.batches != 1 || (rank == 1 && result.cols != 1)) {
    throw shape_error(fmt::format("{} gave {} as the shape of a {}", operation_->name,
                                  core::describe(result), rank == 1 ? "vector" : "matrix"));
  }
  return checked_shape(result.rows, result.cols);
}

}  // namespace atidlas::detail
