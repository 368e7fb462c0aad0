#pragma once

#include <atidlas/device.hpp>
#include <vector>

namespace atidlas::driver {

detail::device_info describe(cl_device_id id);

/// The devices that are available, and have OpenCL 1.2, a compiler and 64-bit integers. One that
/// fails a query is left out, and a broken platform has none.
std::vector<detail::device_info> usable_devices();

}  // namespace atidlas::driver
