#pragma once

#include <atidlas/templates/kernel_form.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "ir/kernel.hpp"

// Templates are fast because they take two liberties with a product. They sum it before its scales
// are applied, so the sum can leave a range that the scaled terms were in. And they multiply whole
// tiles, so a triangle's zeros can meet an Inf. Both show in the result, and both are rare.

namespace atidlas::codegen {

/// What was moved from a product's factors to its sums, as OpenCL C.
struct product_scale {
  std::string sum;    ///< The template's own result.
  std::string block;  ///< Sets the variable `scale` to what that is multiplied by.
};

/// Statements that replace each element of the variable `result`, which is the product at `at`, if
/// one of those liberties may have spoilt it. They sum its terms one by one, as they were written.
std::string sum_again_if_spoilt(ir::kernel const& k, position const& at, std::string_view result,
                                std::optional<product_scale> const& scale);

}  // namespace atidlas::codegen
