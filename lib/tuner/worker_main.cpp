#include <atidlas/error.hpp>
#include <cstdlib>
#include <memory>
#include <span>

#include "driver/devices.hpp"
#include "platform/channel.hpp"
#include "platform/this_process.hpp"
#include "tuner/bench.hpp"
#include "tuner/protocol.hpp"

// The program in which candidates are built and run. Its arguments are the index of a device, and a
// folder for compiled kernels, through which it shares them with the other workers.

namespace atidlas::tuner {
namespace {

void serve(std::span<char*> arguments) {
  std::unique_ptr<bench> here;
  const auto tuner = platform::channel::to_parent();
  while (true) {
    const std::string message = tuner.receive().value_or("");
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
    tuner.send(encoded(std::move(answer)));
  }
}

}  // namespace
}  // namespace atidlas::tuner

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): the tuner sees a crash.
  // A worker whose kernel hangs would otherwise outlive a tuner that is killed.
  atidlas::platform::become_disposable();
  if (argc == 3) atidlas::tuner::serve(std::span(argv, 3));
  std::_Exit(0);
}
