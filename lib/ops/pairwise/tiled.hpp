#pragma once

#include "ops/generator.hpp"

namespace atidlas::ops {

any_template pairwise_template();

}  // namespace atidlas::ops
