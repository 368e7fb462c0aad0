#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "platform/child_process.hpp"

namespace bench {

/// A child process with which we exchange arrays of numbers.
class process {
 public:
  /// `name` is for messages. `env` runs the command, which may so begin with variables to set.
  process(std::string name, std::vector<std::string> const& command)
      : name_(std::move(name)), child_("env", "/usr/bin/env", command, child::manner::trusted) {}

  template <class Range>
  void write(Range const& values) const {
    check(child_.link().write(std::as_bytes(std::span(values))));
  }

  template <class T>
  std::vector<T> read(std::size_t count) const {
    std::vector<T> values(count);
    check(child_.link().read(std::as_writable_bytes(std::span(values))));
    return values;
  }

 private:
  using child = atidlas::platform::child_process;

  void check(bool is_alive) const {
    if (!is_alive) throw std::runtime_error(name_ + " has stopped; see its message above");
  }

  std::string name_;
  child child_;
};

}  // namespace bench
