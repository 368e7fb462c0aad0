#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace atidlas::platform {

/// One end of the stream between a `child_process` and its parent. It carries data both ways, and
/// does not own its socket. Reading and writing wait.
class channel {
 public:
  explicit channel(int socket) : socket_(socket) {}
  /// In the child.
  static channel to_parent();

  // Both return false if the other end is gone.
  bool write(std::span<const std::byte> bytes) const;
  bool read(std::span<std::byte> bytes) const;

  /// A message with its length. If the other end is gone, the next `receive` says so.
  void send(std::string_view message) const;
  /// Nothing if the other end is gone.
  std::optional<std::string> receive() const;

  /// Whether one of them has data, or has lost its other end, within `limit`.
  static bool any_is_ready(std::span<const channel> channels, std::chrono::milliseconds limit);
  bool is_ready() const { return any_is_ready({this, 1}, {}); }

 private:
  int socket_;
};

}  // namespace atidlas::platform
