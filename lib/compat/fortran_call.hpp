#pragma once

#include <array>
#include <span>

#include "compat/arguments.hpp"

namespace atidlas::compat {

/// A call of one of the host's Fortran routines, whose arguments can be changed before it is made.
class fortran_call {
 public:
  fortran_call(entry const& which, std::span<const argument> values);

  routine const& called() const;
  element_type type() const { return which_.type; }
  argument& operator[](slot s) { return by_slot_[static_cast<std::size_t>(s)]; }
  argument const& operator[](slot s) const { return by_slot_[static_cast<std::size_t>(s)]; }

  void make() const { make_as(which_.row); }
  /// Calls another routine, with those of the arguments that it takes.
  void make_as(std::size_t row) const;

 private:
  entry which_;
  std::array<argument, slot_count> by_slot_{};
};

}  // namespace atidlas::compat
