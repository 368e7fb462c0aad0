#include <sys/prctl.h>
#include <sys/resource.h>

#include <atidlas/error.hpp>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <span>

#include "driver/devices.hpp"
#include "tuner/bench.hpp"
#include "tuner/channel.hpp"
#include "tuner/protocol.hpp"

// The program in which candidates are built and run. Its arguments are the index of a device, and a
// folder for compiled kernels, through which it shares them with the other workers.

namespace atidlas::tuner {
namespace {

void serve(std::span<char*> arguments) {
  std::unique_ptr<bench> here;
  while (true) {
    const std::string message = receive_message(worker_socket).value_or("");
    if (message.empty()) return;
    reply answer;
    try {
      if (!here)
        here = std::make_unique<bench>(driver::usable_devices().at(std::stoul(arguments[1])),
                                       arguments[2]);
      answer = here->serve(decoded<request>(message));
    } catch (std::exception const& e) {
      answer.refusal = e.what();
    }
    send_message(worker_socket, encoded(std::move(answer)));
  }
}

}  // namespace
}  // namespace atidlas::tuner

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): the tuner sees a crash.
  // A worker whose kernel hangs would otherwise outlive a tuner that is killed.
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // NOLINT(*-vararg)
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  if (argc == 3) atidlas::tuner::serve(std::span(argv, 3));
  std::_Exit(0);
}
