#include "interpreter.hpp"

#include <Python.h>

#include <atidlas/error.hpp>
#include <chrono>
#include <string>
#include <thread>
#include <utility>

#include "platform/this_process.hpp"

namespace atidlas::python {
namespace {

struct process_state {
  bool has_used_driver = false;
  bool is_forked = false;
  int driver_uses = 0;
  std::thread::id exiting_thread;
};

process_state& process() {
  static process_state state;
  return state;
}

bool& tracing_flag() {
  thread_local bool flag = false;
  return flag;
}

int& open_steps() {
  thread_local int count = 0;
  return count;
}

}  // namespace

without_gil::without_gil() : thread_(PyEval_SaveThread()) {}

without_gil::~without_gil() { PyEval_RestoreThread(static_cast<PyThreadState*>(thread_)); }

driver_use::driver_use() {
  process_state& state = process();
  if (state.is_forked) {
    throw device_error(
        "atidlas cannot be used after a fork, as OpenCL drivers do not survive one; start "
        "processes with multiprocessing's \"spawn\" or \"forkserver\", or fork before the first "
        "array is made");
  }
  if (state.exiting_thread != std::thread::id() &&
      state.exiting_thread != std::this_thread::get_id()) {
    throw exiting();
  }
  if (!std::exchange(state.has_used_driver, true))
    platform::after_fork_in_child([] { process().is_forked = true; });
  ++state.driver_uses;
}

driver_use::~driver_use() { --process().driver_uses; }

bool is_forked() { return process().is_forked; }

void begin_exit() {
  process().exiting_thread = std::this_thread::get_id();
  while (!is_forked() && process().driver_uses > 0) {
    const without_gil waiting;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

bool is_tracing() { return tracing_flag(); }

bool set_tracing(bool tracing) { return std::exchange(tracing_flag(), tracing); }

void refuse_in_trace(char const* action) {
  if (!is_tracing()) return;
  throw unsupported(std::string("an elementwise function cannot ") + action +
                    "; it may only combine its arguments element by element, and must choose "
                    "between values with where() and not with if");
}

step::step() { ++open_steps(); }

step::~step() { --open_steps(); }

bool is_in_step() { return open_steps() > 0; }

}  // namespace atidlas::python
