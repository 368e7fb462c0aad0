#pragma once

#include <span>

#include "compat/arguments.hpp"
#include "runtime/engine.hpp"

// Calls on host memory, made on the device. Threads share the default context and no more.

namespace atidlas::compat {

/// Whether this process was forked since the library was loaded. OpenCL drivers do not survive
/// that, and a parent may have started one without us.
bool is_forked();

/// The first use starts OpenCL. Throws `device_error` without a device, and in a child of a process
/// that had used it.
runtime::engine& engine_of_process();

/// Returns when the results are in host memory. Throws a `refusal` before it looks for a device. If
/// a routine of level 3 throws anything, all that it reads is as it was.
void run_through_scratch(entry const& which, std::span<const argument> values);

}  // namespace atidlas::compat
