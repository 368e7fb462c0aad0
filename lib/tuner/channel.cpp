#include "tuner/channel.hpp"

#include <sys/socket.h>

#include <cerrno>
#include <span>

namespace atidlas::tuner {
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

void send_message(int socket, std::string_view message) {
  const auto out = [&](void const* from, std::size_t size) {
    return send(socket, from, size, MSG_NOSIGNAL);
  };
  const std::size_t size = message.size();
  if (move_all(std::as_bytes(std::span(&size, 1)), out)) move_all(std::span(message), out);
}

std::optional<std::string> receive_message(int socket) {
  const auto in = [&](void* to, std::size_t size) { return recv(socket, to, size, 0); };
  std::size_t size = 0;
  if (!move_all(std::as_writable_bytes(std::span(&size, 1)), in)) return std::nullopt;
  std::string message(size, '\0');
  if (!move_all(std::span(message), in)) return std::nullopt;
  return message;
}

}  // namespace atidlas::tuner
