#pragma once

#include <atidlas/error.hpp>
#include <cstdint>
#include <string>

namespace atidlas::driver {

/// What OpenCL refused, with its status for the callers that must hand one on.
class failed_call : public device_error {
 public:
  failed_call(std::string const& message, std::int32_t status)
      : device_error(message), status_(status) {}

  std::int32_t status() const { return status_; }
  /// Whether the same call may succeed later. OpenCL's statuses from -30 down say what is invalid.
  bool may_pass() const { return status_ > -30; }

 private:
  std::int32_t status_;
};

}  // namespace atidlas::driver
