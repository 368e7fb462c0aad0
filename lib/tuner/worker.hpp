#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

namespace atidlas::tuner {

/// The executable of worker_main.cpp. The build writes this function.
std::string_view worker_program();

/// A process that runs it, and is killed with the object. It is spawned, since a fork of a process
/// that uses OpenCL cannot.
class worker {
 public:
  /// Throws `error` if it cannot be started.
  worker(std::size_t device_index, std::string const& folder);
  worker(worker const&) = delete;
  worker& operator=(worker const&) = delete;
  ~worker();

  int socket() const { return socket_; }

 private:
  pid_t process_ = 0;
  int socket_ = -1;
};

}  // namespace atidlas::tuner
