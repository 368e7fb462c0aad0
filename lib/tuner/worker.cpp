#include "tuner/worker.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atidlas/error.hpp>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "tuner/channel.hpp"

namespace atidlas::tuner {
namespace {

[[noreturn]] void cannot_start(int code) {
  throw error(
      fmt::format("cannot start the tuner's worker: {}", std::generic_category().message(code)));
}

/// A file in memory that has the program, and stays open. Its number is above the worker's socket.
int program_file() {
  static const int file = [] {
    const std::string_view program = worker_program();
    const int created = memfd_create("atidlas-worker", MFD_CLOEXEC);
    if (created < 0 || write(created, program.data(), program.size()) != std::ssize(program))
      cannot_start(errno);
    const int moved = fcntl(created, F_DUPFD_CLOEXEC, worker_socket + 1);  // NOLINT(*-vararg)
    close(created);
    return moved;
  }();
  return file;
}

}  // namespace

worker::worker(std::size_t device_index, std::string const& folder) {
  const std::string path = fmt::format("/proc/self/fd/{}", program_file());
  std::array<std::string, 3> words{"atidlas-worker", std::to_string(device_index), folder};
  const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) cannot_start(errno);

  // What drivers print of bad candidates is not for the user, and neither is Ctrl-C for the worker.
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], worker_socket);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_t attributes{};
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int failure =
      posix_spawn(&process_, path.c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  socket_ = ends[0];
  if (failure == 0) return;
  close(socket_);
  cannot_start(failure);
}

worker::~worker() {
  kill(-process_, SIGKILL);  // With any linker that its driver has started.
  close(socket_);
  while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

}  // namespace atidlas::tuner
