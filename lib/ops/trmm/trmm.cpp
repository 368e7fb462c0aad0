#include "ops/descriptor.hpp"

// A product with a triangular factor runs on the kernels of gemm. A profile only chooses whether
// the factor is first written out whole.

namespace atidlas::ops {

descriptor describe_trmm() {
  return {
      .name = "trmm", .serves = work::triangular_product, .strategies = {"expanded", "in_loader"}};
}

}  // namespace atidlas::ops
