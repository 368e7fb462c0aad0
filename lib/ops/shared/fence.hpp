#pragma once

#include <string_view>

namespace atidlas::ops {

/// Defines `device_fence()`, for work-groups that wait for one another. mem_fence need only reach a
/// work-group.
inline constexpr std::string_view device_fence = R"(
  #if defined(__NVPTX__) || defined(__NV_CL_C_VERSION)
  #define device_fence() __asm__ volatile("membar.gl;" ::: "memory")
  #else
  #define device_fence() mem_fence(CLK_GLOBAL_MEM_FENCE)
  #endif
)";

}  // namespace atidlas::ops
