#pragma once

#include <string_view>

namespace atidlas::tuner {

/// The executable of worker_main.cpp. The build writes this function.
std::string_view worker_program();

}  // namespace atidlas::tuner
