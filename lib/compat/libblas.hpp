#pragma once

#include <cstddef>
#include <span>

#include "compat/arguments.hpp"
#include "compat/cost_rule.hpp"
#include "compat/host_blas.hpp"

// libblas.so.3, behind its generated entry points.

namespace atidlas::compat {

/// A flag of Fortran's, which may be in either case.
constexpr argument letter(char flag) {
  return {flag >= 'a' && flag <= 'z' ? flag - 'a' + 'A' : flag};
}

/// Makes the call and returns null, or returns the host's function of the same name for the entry
/// point to call. An invalid argument goes to the caller's error handler, and never to the host.
/// BLAS cannot report that neither the host nor a device can make a call, so that ends the process.
void* serve(language from, entry const& which, std::span<const argument> values);

/// Whether a call is valid, and too small for any device.
template <std::size_t Row>
[[gnu::flatten]] bool is_for_host(std::span<const argument> values) {
  const arguments call(routines[Row], values);
  return call.are_valid() && !against_reference_blas.admits(call);
}

/// The same as `serve`, in a few nanoseconds for the calls that take little more themselves.
template <std::size_t Row>
[[gnu::always_inline]] inline void* dispatch(language from, entry const& which,
                                             std::span<const argument> values) {
  void* const host = host_blas::find(from, which);
  return host != nullptr && is_for_host<Row>(values) ? host : serve(from, which, values);
}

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
