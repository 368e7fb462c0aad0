#pragma once

#include "ops/generator.hpp"

namespace atidlas::ops {

any_template trsv_cpu_template();

}  // namespace atidlas::ops
