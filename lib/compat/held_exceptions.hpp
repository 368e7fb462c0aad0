#pragma once

#include <cfenv>

namespace atidlas::compat {

/// Keeps the floating-point exceptions of a driver and its compiler from a caller that traps them
/// or, as NumPy does, looks for them afterwards.
class held_exceptions {
 public:
  held_exceptions() { std::feholdexcept(&before_); }
  held_exceptions(held_exceptions const&) = delete;
  held_exceptions& operator=(held_exceptions const&) = delete;
  ~held_exceptions() { std::fesetenv(&before_); }

 private:
  std::fenv_t before_{};
};

}  // namespace atidlas::compat
