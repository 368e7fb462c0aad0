#pragma once

#include <sys/types.h>

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace bench {

/// A child process, whose standard input is a socket that carries data both ways.
class process {
 public:
  /// `name` is for messages. The command's first word is looked up in the PATH.
  process(std::string name, std::vector<std::string> command);
  process(process const&) = delete;
  process& operator=(process const&) = delete;
  /// Closes the socket, and waits for the process to end.
  ~process();

  template <class Range>
  void write(Range const& values) const {
    write_bytes(std::as_bytes(std::span(values)));
  }

  template <class T>
  std::vector<T> read(std::size_t count) const {
    std::vector<T> values(count);
    read_bytes(std::as_writable_bytes(std::span(values)));
    return values;
  }

 private:
  void write_bytes(std::span<const std::byte> rest) const;
  void read_bytes(std::span<std::byte> rest) const;
  std::size_t passed(ssize_t bytes) const;

  std::string name_;
  int socket_ = -1;
  pid_t id_ = 0;
};

}  // namespace bench
