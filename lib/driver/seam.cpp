#include "driver/seam.hpp"

#include <utility>

namespace atidlas::driver {
namespace {

seam::hooks const* installed_hooks = nullptr;  // NOLINT(*-avoid-non-const-global-variables)

}  // namespace

seam::seam(hooks installed) : hooks_(std::move(installed)) { installed_hooks = &hooks_; }

seam::~seam() { installed_hooks = nullptr; }

seam::hooks const* seam::active() { return installed_hooks; }

}  // namespace atidlas::driver
