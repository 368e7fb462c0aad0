#pragma once

#include <atidlas/templates/kernel_form.hpp>
#include <cstdint>
#include <string>
#include <string_view>

#include "ir/kernel.hpp"

// Loads and stores of scalars and vectors, for every type and structure.

namespace atidlas::codegen {

/// What loads and stores of vectors rely on. PoCL makes vloadn of pairs, and does not always put
/// them together again, which can take three times as long. Loads that are `apart` it would
/// join into a gather instruction, which on many processors takes as much longer.
inline constexpr std::string_view unaligned_access = R"(
  #if defined(__x86_64__) || defined(__aarch64__)
  #define unaligned(T, p) ((global struct __attribute__((packed, may_alias)) { T all; }*)(p))->all
  #define read_unaligned(T, width, p) unaligned(T##width, p)
  #define write_unaligned(T, width, p, value) unaligned(T##width, p) = value
  #define apart(T, element) *(global const volatile T*)&element
  #else
  #define apart(T, element) element
  #define read_unaligned(T, width, p) vload##width(0, p)
  #define write_unaligned(T, width, p, value) vstore##width(value, 0, p)
  #endif
)";

/// How many contiguous elements of an operand one aligned access moves; 1 if it is not aligned.
int alignment_of(ir::operand const& o);

/// What a template has made sure of about some elements of a banded operand, so that they can be
/// loaded without checks.
enum class known : std::uint8_t { nothing, stored, mirrored };

/// Writes the loads of one operand.
class source {
 public:
  source(ir::kernel const& k, int slot, known part = known::nothing);

  element_type type() const { return operand_.view.type; }
  /// An expression for the elements at `at`, in the operand's own type or converted to another.
  std::string load(position const& at) const;
  std::string load(position const& at, element_type as) const;

  // The same in two steps, for at most 16 components. Elements as memory has them are "raw": narrow
  // ones packed, and complex ones in pairs.
  std::string load_raw(position const& at) const;
  std::string decoded(std::string const& raw, int width) const;

  /// Whether it is a row's elements that are neighbours in memory.
  bool runs_across() const { return (operand_.strides == ir::stride_class::across) != turned_; }
  /// A statement that hints at a coming load. It does nothing but on CPUs.
  std::string prefetch(position const& at) const;

 private:
  position in_memory(position const& at) const;

  ir::operand operand_;
  int slot_;
  bool turned_;  ///< Memory has element (i, j) at (j, i).
};

std::string raw_name(element_type type, int width);
/// From a value to its raw form, and back.
std::string encoded(element_type type, std::string const& value, int width);
std::string decoded(element_type type, std::string const& raw, int width);

/// Statements that write `value`, in the type that the operand computes in, to its elements at
/// `at`, or to those of them that are stored.
std::string store(ir::kernel const& k, int slot, position const& at, std::string_view value);

/// The single element that is `step` places along a position.
position advanced(position const& at, int step);

}  // namespace atidlas::codegen
