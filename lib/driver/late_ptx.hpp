#pragma once

#include <string>

namespace atidlas::driver {

/// PTX for sm_90 with its late instructions uncommented, as PTX for sm_90a. Throws `compile_error`
/// if the binary is anything else.
std::string with_late_instructions(std::string binary);

}  // namespace atidlas::driver
