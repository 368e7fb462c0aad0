#pragma once

#include <algorithm>
#include <array>
#include <atidlas/detail/type_rules.hpp>
#include <cstdint>
#include <span>
#include <string_view>

// What BLAS's routines are called and what they take, for all types and interfaces at once.

namespace atidlas::compat {

/// What a routine's body knows an argument as.
enum class slot : std::uint8_t {
  order,
  side,
  uplo,
  trans,
  trans_b,
  diag,
  m,
  n,
  k,
  kl,
  ku,
  alpha,
  beta,
  a,
  b,
  c,
  x,
  y,
  result,
  cosine,
  sine,
  d1,
  d2,
  param,
  scratch,
};

inline constexpr std::size_t slot_count = static_cast<std::size_t>(slot::scratch) + 1;

/// What decides how each interface passes an argument, and which values are wrong.
enum class kind : std::uint8_t {
  none,
  flag,
  size,
  bandwidth,
  scalar,
  strided,     ///< An array, with its leading dimension or increment.
  contiguous,  ///< An array without either.
  input,       ///< An array of one element, which CBLAS passes by value.
  result,      ///< What a function on host memory returns, and clBLAS stores.
  scratch,     ///< clBLAS's alone. The pool serves instead.
};

/// An argument's type, from that of the routine.
enum class typed : std::uint8_t { alike, real, index, wide };

struct parameter {
  std::string_view name{};
  slot id = slot::scratch;
  kind is = kind::none;
  /// For a flag, the values that Fortran allows. For an array, its letter in clBLAS's statuses.
  std::string_view letters{};
  typed as = typed::alike;

  constexpr element_type type_in(element_type routine) const {
    switch (as) {
      case typed::real: return detail::real_part(routine);
      case typed::index: return element_type::i32;
      case typed::wide: return element_type::f64;
      default: return routine;
    }
  }
};

class call;

enum class trait : std::uint8_t { none, conjugates, not_in_clblas };

struct routine {
  /// `?` stands for the type's letter, and `#` for that of its real part.
  std::string_view pattern;
  std::string_view types;
  void (*body)(call&);
  std::array<parameter, 11> padded_parameters;
  trait has = trait::none;

  /// In clBLAS's order, which the other interfaces keep for those that they have.
  constexpr std::span<const parameter> parameters() const {
    return {padded_parameters.begin(),
            std::ranges::find(padded_parameters, kind::none, &parameter::is)};
  }
  constexpr bool is_level_1() const { return padded_parameters[0].id != slot::order; }
};

std::span<const routine> routines();

}  // namespace atidlas::compat
