#pragma once

#include <atidlas/device.hpp>
#include <optional>
#include <span>

#include "compat/arguments.hpp"

// Calls on host memory, made on the device. Threads share the default context and no more.

namespace atidlas::compat {

/// The kind of the device, if there is one that works. To have none is normal, but a setting that
/// is wrong is named, once. A process that was forked since the library was loaded has none: OpenCL
/// drivers do not survive that, and a parent may have started one without us.
std::optional<device_kind> available_device();

/// Returns when the results are in host memory. Throws a `refusal` before it looks for a device. If
/// a routine of level 3 throws anything, all that it reads is as it was.
void run_through_scratch(entry const& which, std::span<const argument> values);

}  // namespace atidlas::compat
