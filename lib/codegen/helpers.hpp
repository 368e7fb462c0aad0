#pragma once

#include <string>
#include <string_view>

namespace atidlas::codegen {

/// A condition for the preprocessor: whether NVIDIA's instructions can be written.
inline constexpr std::string_view targets_ptx =
    "(defined(__NVPTX__) || defined(__NV_CL_C_VERSION))";

/// What comes before the return type of every generated function. Their values must stay in
/// registers, which a call that passes a struct would not allow.
inline constexpr std::string_view inlined = "static __attribute__((always_inline))";

/// The definitions of the helper functions and complex types that `source` mentions. A helper's
/// name ends in the type that it is for, as in `exp_complex_float8`.
std::string helpers_for(std::string_view source);

}  // namespace atidlas::codegen
