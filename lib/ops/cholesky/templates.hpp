#pragma once

#include <fmt/core.h>

#include <string>

#include "codegen/values.hpp"
#include "core/element_types.hpp"
#include "ops/descriptor.hpp"

namespace atidlas::ops {

struct cholesky_block_parameters {
  int block = 1;
  int group_size = 1;  ///< A power of two.
};

any_template cholesky_block_template();
any_template cholesky_panel_template();
any_template cholesky_cpu_template();

/// Defines `scaled(value, factor)`, for a factor that is real.
inline std::string define_scaled(element_type type) {
  return fmt::format(
      "{0} scaled({0} value, const {1} factor) {{\n{2}\nreturn value;\n}}\n",
      codegen::type_name(type), codegen::type_name(core::real_part(type)),
      core::is_complex(type) ? "value.re *= factor;\nvalue.im *= factor;" : "value *= factor;");
}

}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::cholesky_block_parameters, block, group_size);
