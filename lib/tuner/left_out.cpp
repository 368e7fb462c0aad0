#include <atidlas/error.hpp>

#include "tuner/tune.hpp"

// What a library without the tuner has in its place, so that the same programs link.

namespace atidlas {

tuning_report tune(tuning_scope const& /*scope*/, tuning_options const& /*options*/,
                   context const& /*where*/) {
  throw error("this atidlas was built without its tuner; build it with -DATIDLAS_BUILD_TUNER=ON");
}

tuning_report tuner::tune(ir::graph const& /*statements*/, tuning_options const& options,
                          context const& where) {
  return atidlas::tune(tuning_scope{}, options, where);
}

tuning_report detail::tune(flat_statement const& /*s*/, tuning_options const& options) {
  return atidlas::tune(tuning_scope{}, options);
}

}  // namespace atidlas
