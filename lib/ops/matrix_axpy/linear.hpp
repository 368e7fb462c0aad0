#pragma once

#include "ops/generator.hpp"

namespace atidlas::ops {

any_template matrix_axpy_linear_template();

}  // namespace atidlas::ops
