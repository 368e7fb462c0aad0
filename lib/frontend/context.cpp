#include <atidlas/context.hpp>

#include "runtime/device_choice.hpp"
#include "runtime/engine.hpp"

namespace atidlas {

context::context(atidlas::device const& on)
    : engine_(std::make_shared<runtime::engine>(on.handle())) {}

context::context(cl_command_queue queue) : engine_(std::make_shared<runtime::engine>(queue)) {}

device const& context::device() const { return engine_->device(); }

cl_command_queue context::queue() const { return engine_->queue().get(); }

void context::finish() const {
  engine_->queue().finish();
  engine_->faults().report_unheard();
}

statistics context::statistics() const { return engine_->statistics(); }

void context::set_precision(atidlas::precision allowed) const { engine_->set_precision(allowed); }

precision context::precision() const { return engine_->precision(); }

context& default_context() {
  // Never destroyed: OpenCL may not be called at exit, and global arrays may still need it.
  // NOLINTNEXTLINE(*-avoid-non-const-global-variables)
  static auto* const shared = new context(runtime::default_device());
  return *shared;
}

}  // namespace atidlas
