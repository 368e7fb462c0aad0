#include "platform/channel.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <vector>

namespace atidlas::platform {
namespace {

/// Calls `move` until all the bytes have gone, and returns whether they have.
template <class Byte, class Move>
bool move_all(std::span<Byte> bytes, Move move) {
  while (!bytes.empty()) {
    const auto moved = move(bytes.data(), bytes.size());
    if (moved < 0 && errno == EINTR) continue;
    if (moved <= 0) return false;
    bytes = bytes.subspan(static_cast<std::size_t>(moved));
  }
  return true;
}

}  // namespace

channel channel::to_parent() { return channel(STDIN_FILENO); }

bool channel::write(std::span<const std::byte> bytes) const {
  return move_all(bytes, [&](void const* from, std::size_t size) {
    return ::send(socket_, from, size, MSG_NOSIGNAL);
  });
}

bool channel::read(std::span<std::byte> bytes) const {
  return move_all(bytes, [&](void* to, std::size_t size) { return recv(socket_, to, size, 0); });
}

void channel::send(std::string_view message) const {
  const std::size_t size = message.size();
  if (write(std::as_bytes(std::span(&size, 1)))) write(std::as_bytes(std::span(message)));
}

std::optional<std::string> channel::receive() const {
  std::size_t size = 0;
  if (!read(std::as_writable_bytes(std::span(&size, 1)))) return std::nullopt;
  std::string message(size, '\0');
  if (!read(std::as_writable_bytes(std::span(message)))) return std::nullopt;
  return message;
}

bool channel::any_is_ready(std::span<const channel> channels, std::chrono::milliseconds limit) {
  std::vector<pollfd> watched;
  for (channel const& each : channels) watched.push_back({each.socket_, POLLIN, 0});
  return poll(watched.data(), watched.size(), static_cast<int>(limit.count())) > 0;
}

}  // namespace atidlas::platform
