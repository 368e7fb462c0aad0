#include <algorithm>
#include <cstdarg>
#include <cstdio>

#include "compat/host_blas.hpp"

// What netlib's library exports beside its routines, and other libraries import from it.

// NOLINTBEGIN(readability-identifier-naming, *-avoid-non-const-global-variables, cert-dcl50-cpp)
extern "C" {

int RowMajorStrg = 0;
int CBLAS_CallFromC = 0;

// Weak, so that no call is bound to these before the program's own can be found.
[[gnu::weak]] void xerbla_(char const* name, int const* position, std::size_t name_length) {
  std::fprintf(stderr, " ** On entry to %.*s parameter number %2d had an illegal value\n",
               static_cast<int>(name_length), name, *position);
}

[[gnu::weak]] void cblas_xerbla(int position, char const* name, char const* format, ...) {
  if (position != 0)
    std::fprintf(stderr, "Parameter %d to routine %s was incorrect\n", position, name);
  std::va_list values;
  va_start(values, format);
  std::vfprintf(stderr, format, values);
  va_end(values);
}

void xerbla_array_(char const* name, int const* name_length, int const* position) {
  xerbla_(name, position, static_cast<std::size_t>(std::max(*name_length, 0)));
}

int lsame_(char const* a, char const* b) {
  using atidlas::compat::letter;
  return letter(*a).number == letter(*b).number ? 1 : 0;
}

float cblas_scasum(int n, void* x, int incx);
double cblas_dzasum(int n, void* x, int incx);

float scabs1_(void* z) { return cblas_scasum(1, z, 1); }
double dcabs1_(void* z) { return cblas_dzasum(1, z, 1); }
float cblas_scabs1(void* z) { return scabs1_(z); }
double cblas_dcabs1(void* z) { return dcabs1_(z); }
}
// NOLINTEND(readability-identifier-naming, *-avoid-non-const-global-variables, cert-dcl50-cpp)
