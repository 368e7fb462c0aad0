#pragma once

#include "ops/descriptor.hpp"

namespace atidlas::ops {

struct cholesky_block_parameters {
  int block = 1;
  int group_size = 1;  ///< A power of two.
};

any_template cholesky_block_template();
any_template cholesky_panel_template();
any_template cholesky_cpu_template();

}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::cholesky_block_parameters, block, group_size);
