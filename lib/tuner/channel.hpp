#pragma once

#include <optional>
#include <string>
#include <string_view>

// Whole messages over a stream socket. Both calls wait.

namespace atidlas::tuner {

/// Where a worker has its end.
inline constexpr int worker_socket = 3;

/// If the other end is gone, nothing happens, and the next `receive` says so.
void send_message(int socket, std::string_view message);

/// Nothing if the other end is gone.
std::optional<std::string> receive_message(int socket);

}  // namespace atidlas::tuner
