#pragma once

#include <string_view>

namespace atidlas::core {

/// NVIDIA's driver compiles OpenCL C for sm_90, and so refuses the instructions of sm_90a. A kernel
/// writes each as a comment of PTX that starts with this. The driver's binary is PTX text, in which
/// they are then uncommented.
inline constexpr std::string_view late_ptx_mark = "//@sm_90a ";

/// After that mark, this and a number ask that so many work-groups fit on a compute unit. It is an
/// attribute of the kernel, for which OpenCL C has no word.
inline constexpr std::string_view groups_per_unit_mark = "// .minnctapersm ";

}  // namespace atidlas::core
