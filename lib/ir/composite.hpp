#pragma once

#include <atidlas/detail/definition.hpp>
#include <boost/container/static_vector.hpp>
#include <span>

#include "core/window.hpp"

namespace atidlas::ir {

/// What a composite operation is put together from.
class composer {
 public:
  /// Adds a kernel of `kernels` that works on `target` in place, unless that is too large for the
  /// template that would run it. Returns whether it did.
  virtual bool update(detail::definition const& kernels, core::view const& target,
                      std::span<const core::view> operands) = 0;
  /// `c -= a * b`, where `c` has no element in common with the others.
  virtual void subtract_product(core::view const& c, core::view const& a, core::view const& b) = 0;
  /// Writes 0, 1, 2, ... down a column.
  virtual void enumerate(core::view const& column) = 0;

 protected:
  ~composer() = default;
};

struct array_type {
  element_type type;
  core::per_axis extents;
};

inline constexpr std::size_t most_results = 4;
using result_types = boost::container::static_vector<array_type, most_results>;

/// An operation of any number of kernels and results. The first result starts as a copy of the last
/// operand and is worked on in place, so `x = solve(A, x)` needs no other memory.
struct composite {
  /// The shape rule. It throws `shape_error` for operands that do not fit.
  result_types (*results)(element_type computed, std::span<const core::per_axis> operands);
  /// `operands` are those before the last.
  void (*decompose)(composer& out, std::span<const core::view> results,
                    std::span<const core::view> operands);
  /// As in BLAS, a last operand that is scaled by zero gives zeros, and nothing is read.
  bool is_linear = false;
  /// The caller sees to it that what is written overlaps nothing, though the whole result may.
  bool scatters = false;
};

}  // namespace atidlas::ir
