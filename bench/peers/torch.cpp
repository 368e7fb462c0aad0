#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <memory>
#include <nlohmann/json.hpp>
#include <span>
#include <stdexcept>
#include <system_error>

#include "peers.hpp"

// PyTorch runs in a process of its own; torch_worker.py describes the requests. It gets the same
// operands as atidlas, and times itself, so that passing messages costs it nothing.

namespace bench {
namespace {

/// The Python process, which lives as long as this does.
class worker {
 public:
  explicit worker(std::string script) {
    // A socket and not a pipe, so that writing to a worker that has died is an error and no signal.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot make a socket");
    }
    socket_ = ends[0];
    posix_spawn_file_actions_t actions{};
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    std::string python = "python3";
    const std::array<char*, 3> arguments{python.data(), script.data(), nullptr};
    const int status =
        posix_spawnp(&process_, python.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (status != 0) {
      close(socket_);
      throw std::system_error(status, std::generic_category(), "cannot start python3");
    }
  }
  worker(worker const&) = delete;
  worker& operator=(worker const&) = delete;
  ~worker() {
    close(socket_);
    waitpid(process_, nullptr, 0);
  }

  void request(nlohmann::json const& message) const { write(message.dump() + '\n'); }

  template <class Range>
  void write(Range const& values) const {
    for (auto rest = std::as_bytes(std::span(values)); !rest.empty();) {
      rest = rest.subspan(passed(send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL)));
    }
  }

  template <class T>
  std::vector<T> read(std::size_t count) const {
    std::vector<T> values(count);
    for (auto rest = std::as_writable_bytes(std::span(values)); !rest.empty();) {
      rest = rest.subspan(passed(recv(socket_, rest.data(), rest.size(), 0)));
    }
    return values;
  }

 private:
  static std::size_t passed(ssize_t bytes) {
    if (bytes <= 0)
      throw std::runtime_error("the PyTorch worker has stopped; see its message above");
    return bytes;
  }

  int socket_ = -1;
  pid_t process_ = 0;
};

runner<float> compiled(std::shared_ptr<const worker> const& python, formula_problem const& p,
                       ad::device const& on) {
  nlohmann::json shapes = nlohmann::json::array();
  for (ad::shape const& size : p.shapes) shapes.push_back({size.rows, size.cols});
  python->request({{"do", "load"},
                   {"formula", p.formula},
                   {"shapes", shapes},
                   {"device", is_cpu(on) ? "cpu" : "cuda"}});
  for (std::vector<float> const& values : p.operands) python->write(values);
  const auto time = [python](int calls) {
    python->request({{"do", "time"}, {"calls", calls}});
    return python->read<double>(1).front();
  };
  const auto result = [python] {
    python->request({{"do", "fetch"}});
    return python->read<float>(python->read<std::uint64_t>(1).front());
  };
  return {time, result};
}

bool runs_on(ad::device const& d) { return is_cpu(d) || is_nvidia(d); }

}  // namespace

void add_torch_peer(std::string const& script) {
  // Started by the first case that needs it, so that importing PyTorch disturbs no timing.
  const routine<formula_problem> formulas = [script, python = std::shared_ptr<const worker>()](
                                                formula_problem const& p,
                                                ad::context const& where) mutable {
    if (!python) python = std::make_shared<const worker>(script);
    return compiled(python, p, where.device());
  };
  peers().push_back({"torch.compile", runs_on, {formulas}});
}

}  // namespace bench
