#pragma once

#include <stdexcept>

// What the Python process asks of its extension: the GIL, forks, and an orderly exit.
//
// All of the extension's own data is guarded by the GIL. Only the library runs without it.

namespace atidlas::python {

/// Becomes a TypeError.
struct unsupported : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Becomes a SystemExit, which ends a thread without a word.
struct exiting : std::exception {};

/// Lets other threads run for as long as it lives.
class without_gil {
 public:
  without_gil();
  without_gil(without_gil const&) = delete;
  without_gil& operator=(without_gil const&) = delete;
  ~without_gil();

 private:
  void* thread_;
};

/// Covers every use of OpenCL. It throws in a forked process, and in the threads that are left once
/// the interpreter has begun to exit.
class driver_use {
 public:
  driver_use();
  driver_use(driver_use const&) = delete;
  driver_use& operator=(driver_use const&) = delete;
  ~driver_use();
};

/// Whether this process was forked from one that had used OpenCL. A driver's threads do not survive
/// that, so any call may hang, even one that releases an object.
bool is_forked();

/// Turns other threads away from OpenCL, and waits for those that are in it. One that was still
/// compiling would crash when the driver is unloaded.
void begin_exit();

/// Whether this thread is in a function that `elementwise` traces. Setting it returns the old
/// state.
bool is_tracing();
bool set_tracing(bool tracing);
/// Throws `unsupported` if it is.
void refuse_in_trace(char const* action);

/// Covers a statement whose results are all written to an array before it ends.
class step {
 public:
  step();
  step(step const&) = delete;
  step& operator=(step const&) = delete;
  ~step();
};

bool is_in_step();

}  // namespace atidlas::python
