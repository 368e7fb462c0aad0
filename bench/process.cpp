#include "process.hpp"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <utility>

namespace bench {

process::process(std::string name, std::vector<std::string> command) : name_(std::move(name)) {
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
  // A socket and not a pipe, so that writing to a process that has died is an error and no signal.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot make a socket");
  }
  socket_ = ends[0];
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  const int status =
      posix_spawnp(&id_, command.at(0).c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (status != 0) {
    close(socket_);
    throw std::system_error(status, std::generic_category(), "cannot start " + command[0]);
  }
}

process::~process() {
  close(socket_);
  waitpid(id_, nullptr, 0);
}

void process::write_bytes(std::span<const std::byte> rest) const {
  while (!rest.empty()) {
    rest = rest.subspan(passed(send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL)));
  }
}

void process::read_bytes(std::span<std::byte> rest) const {
  while (!rest.empty()) rest = rest.subspan(passed(recv(socket_, rest.data(), rest.size(), 0)));
}

std::size_t process::passed(ssize_t bytes) const {
  if (bytes <= 0) throw std::runtime_error(name_ + " has stopped; see its message above");
  return bytes;
}

}  // namespace bench
