#pragma once

#include <string>
#include <string_view>

namespace atidlas::ops {

/// OpenCL C for a scan among the work-items of a group. The source before it defines `state_t`, its
/// `identity`, and the associative function `merge`.
///
///     state_t scan_lanes(local state_t* shares, state_t own, int lane, state_t* total)
///
/// The items are divided among lines. Each is one of the `lanes` of its line, which are `spacing`
/// items apart. It gets the merger of the lanes before it, and in `total` that of them all. The
/// order of merging depends on the lane alone. `shares` has two elements for each item. Every item
/// must make the call, since it begins and ends with a barrier.
std::string group_scan(int group_size, int lanes, int spacing);

/// The same for sums of `uint`, along one line of all the items.
///
///     uint sum_before(local uint* shares, uint own, uint* total)
std::string group_count(int group_size, std::string_view name = "sum_before");

}  // namespace atidlas::ops
