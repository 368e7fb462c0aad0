#pragma once

#include <atidlas/device.hpp>
#include <span>
#include <string_view>

namespace atidlas::runtime {

/// The best of the devices that `wanted` means: an index, "cpu", "gpu", part of a name, or nothing
/// for any. Throws a `device_error` that says what there is, or what to install.
detail::device_info choose_device(std::span<const detail::device_info> devices,
                                  std::string_view wanted);

/// The same, from this machine's devices, by ATIDLAS_DEVICE.
device default_device();

}  // namespace atidlas::runtime
