#pragma once

#include <functional>

namespace atidlas::platform {

/// The number of cores on which this thread may run.
int usable_cores();

/// Calls `task` with each number below `count`, on up to `threads` threads, of which the caller's
/// is one. If any throw, the others still run, and then one of the exceptions is thrown again.
///
/// The threads end before it returns. So the library has none between its calls, for a fork to lose
/// or an exit to wait for.
void run_in_parallel(int count, int threads, std::function<void(int)> const& task);

}  // namespace atidlas::platform
