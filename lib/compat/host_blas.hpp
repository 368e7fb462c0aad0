#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "compat/call.hpp"

// libblas.so.3, behind its generated entry points.

namespace atidlas::compat {

enum class language : std::uint8_t { fortran, c };

/// A flag of Fortran's, which may be in either case.
constexpr argument letter(char flag) {
  return {flag >= 'a' && flag <= 'z' ? flag - 'a' + 'A' : flag};
}

/// Returns when the results are in host memory. An invalid argument goes to the caller's error
/// handler. BLAS has no way to report any other failure, so that ends the process.
void call_on_host(language from, entry const& which, std::initializer_list<argument> arguments);

}  // namespace atidlas::compat

// NOLINTBEGIN(readability-identifier-naming, *-avoid-non-const-global-variables)
extern "C" {

// A program may have its own of these, which then take their place.
void xerbla_(char const* name, int const* position, std::size_t name_length);
void cblas_xerbla(int position, char const* name, char const* format, ...);

/// While it is set, handlers written for netlib's CBLAS exchange some positions.
extern int RowMajorStrg;
}
// NOLINTEND(readability-identifier-naming, *-avoid-non-const-global-variables)
