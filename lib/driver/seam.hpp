#pragma once

#include <atidlas/device.hpp>
#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>

namespace atidlas::driver {

/// Lets a test stand between the library and OpenCL for as long as the object lives. There is at
/// most one at a time, and no other thread may use the library while it is made or destroyed.
class seam {
 public:
  struct hooks {
    /// May hide a capability or lower a limit of each device that is described.
    std::function<void(detail::device_info&)> describe{};
    /// Sees each OpenCL call by name, one thread at a time. A status other than 0 is returned in
    /// place of making it.
    std::function<std::int32_t(std::string_view)> call{};
  };

  explicit seam(hooks installed) : hooks_(std::move(installed)) { active = &hooks_; }
  seam(seam const&) = delete;
  seam& operator=(seam const&) = delete;
  ~seam() { active = nullptr; }

  /// Null outside tests.
  static inline hooks const* active = nullptr;  // NOLINT(*-avoid-non-const-global-variables)

 private:
  hooks hooks_;
};

}  // namespace atidlas::driver
