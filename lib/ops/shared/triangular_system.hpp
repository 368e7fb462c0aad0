#pragma once

#include <atidlas/templates.hpp>
#include <cstdint>
#include <string>
#include <string_view>

#include "codegen/bands.hpp"
#include "codegen/memory.hpp"
#include "ir/kernel.hpp"

// What the kernels that solve with a triangle have in common. They take its blocks of rows in
// "steps", from the top if it is lower and from the bottom if it is upper. A step needs those
// before it, but in a band only the nearest: its block at "distance" d joins it to the step d
// before.

namespace atidlas::ops {

class triangular_system {
 public:
  /// For blocks of `block` rows.
  triangular_system(kernel_form const& form, int block);

  kernel_form const& form() const { return form_; }
  element_type type() const { return form_.type(); }
  codegen::source triangle(codegen::known part = codegen::known::nothing) const {
    return {*k_, slot_, part};
  }
  /// The condition that an area of the triangle is `known::stored`.
  std::string is_as_stored(codegen::area const& a) const;
  /// Element (i, j) of the triangle, which goes on past its end as the identity.
  std::string padded(std::string const& i, std::string const& j) const;

  // The target, which is first the right-hand sides and then the solutions.
  std::string load(position const& at) const { return form_.target().load(at); }
  std::string store(position const& at, std::string_view value) const;

  /// A kernel's first lines. They also define `backwards`, `band`, `steps` and `farthest`, which is
  /// the greatest distance.
  std::string prologue() const;
  /// For a small triangle, in place of those: step s solves row `origin + s * direction`. It also
  /// defines `band` and `is_unit`.
  std::string order_of_solving() const;
  /// Defines `blocks_before(step, farthest)`, for a packed triangle that has its blocks by steps.
  static std::string_view definitions();

  // For planning launches.
  std::int64_t steps() const;
  std::int64_t farthest() const;
  std::int64_t packed_blocks() const;
  std::array<std::int64_t, 2> extra() const { return {steps(), farthest()}; }
  /// Whether the triangle, or the band of a narrow one, has at most `rows`; or those are 0.
  bool is_within(int rows) const;

 private:
  std::int64_t band() const;

  kernel_form form_;
  ir::kernel const* k_;
  int slot_;
  int block_;
};

}  // namespace atidlas::ops
