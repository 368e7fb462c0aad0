#pragma once

#include <atidlas/templates/kernel_form.hpp>
#include <string>
#include <string_view>

#include "ir/kernel.hpp"

// The only text that knows how a view maps (i, j) to memory. Operand `s` is the pointer `xs`.

namespace atidlas::codegen {

/// What loads and stores of vectors rely on. PoCL makes vloadn of pairs, and does not always put
/// them together again, which can take three times as long.
inline constexpr std::string_view unaligned_access = R"(
  #if defined(__x86_64__) || defined(__aarch64__)
  #define unaligned(T, p) ((global struct __attribute__((packed, may_alias)) { T all; }*)(p))->all
  #define read_unaligned(T, width, p) unaligned(T##width, p)
  #define write_unaligned(T, width, p, value) unaligned(T##width, p) = value
  #else
  #define read_unaligned(T, width, p) vload##width(0, p)
  #define write_unaligned(T, width, p, value) vstore##width(value, 0, p)
  #endif
)";

/// How many contiguous elements of an operand one aligned access moves; 1 if it is not aligned.
int alignment_of(ir::operand const& o);

/// An expression for an operand's elements at `at`, in the operand's own type.
std::string load(ir::kernel const& k, int slot, position const& at);

// `load` in two steps, for at most 16 components. Elements as memory has them are "raw": narrow
// ones packed, and complex ones in pairs.
std::string raw_name(element_type type, int width);
std::string load_raw(ir::kernel const& k, int slot, position const& at);
std::string decoded(core::view const& v, std::string const& raw, int width);

/// A statement that hints at a coming load. It does nothing but on CPUs.
std::string prefetch(ir::kernel const& k, int slot, position const& at);

/// Statements that write `value`, in the type that the operand computes in, to its elements at
/// `at`.
std::string store(ir::kernel const& k, int slot, position const& at, std::string_view value);

/// The single element that is `step` places along a position.
position advanced(position const& at, int step);

}  // namespace atidlas::codegen
