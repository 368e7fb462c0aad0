#pragma once

#include <atidlas/types.hpp>
#include <span>
#include <string_view>

namespace atidlas::codegen {

/// A function for the types from `first` to `last`, at any width. `$T` is the type, `$R` its real
/// part, `$S` one lane of that, `$w` the width as a suffix, `$P` a vector of as many pairs, and
/// `$f` the bare name. `$R` has `$digits` binary digits, as has `$pi`. `$I` and `$U` are the signed
/// and the unsigned integer of its size.
struct helper {
  std::string_view name;
  element_type first;
  element_type last;
  std::string_view signature;
  std::string_view body;
  std::string_view scalar_body{};  ///< Where a width of 1 needs another.
};

inline constexpr std::string_view unary = "$T $name(const $T z)";
inline constexpr std::string_view binary = "$T $name(const $T a, const $T b)";
inline constexpr std::string_view exponent_signature = "int$w $name(const $T z)";
inline constexpr std::string_view ldexp_signature = "$T $name(const $T z, const int$w power)";
inline constexpr std::string_view mean_signature =
    "$T $name(const $T sum, const $T shrunk, const $S count)";

// Each helper may use those before it, in its table and in the tables above.
std::span<const helper> real_helpers();
/// On devices other than CPUs, each stands for OpenCL's function of its name.
std::span<const helper> cpu_helpers();
std::span<const helper> complex_helpers();

}  // namespace atidlas::codegen
