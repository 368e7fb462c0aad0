#include "support/devices.hpp"

#include "driver/seam.hpp"

namespace test {

ad::context context_with(device_change const& change) {
  const ad::device real = ad::default_context().device();
  const ad::driver::seam seam({.describe = change});
  return ad::context(real);
}

void as_gpu(ad::detail::device_info& info) { info.kind = ad::device_kind::gpu; }

ad::context const& gpu_like_context() {
  static const ad::context shared = context_with(as_gpu);
  return shared;
}

std::int64_t launches_in(std::function<void()> const& work, ad::context const& where) {
  const std::int64_t before = where.statistics().launches;
  work();
  return where.statistics().launches - before;
}

}  // namespace test
