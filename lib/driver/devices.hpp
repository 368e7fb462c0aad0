#pragma once

#include <atidlas/device.hpp>
#include <vector>

namespace atidlas::driver {

detail::device_info describe(cl_device_id id);

/// The devices that are available and have a compiler. A broken platform has none.
std::vector<detail::device_info> usable_devices();

}  // namespace atidlas::driver
