#include <algorithm>
#include <cmath>
#include <cstdarg>
#include <cstdio>

#include "compat/libblas.hpp"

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

// A host BLAS may call these from its own asum and iamax, so they call no routine.
float scabs1_(float const* z) { return std::abs(z[0]) + std::abs(z[1]); }
double dcabs1_(double const* z) { return std::abs(z[0]) + std::abs(z[1]); }
float cblas_scabs1(float const* z) { return scabs1_(z); }
double cblas_dcabs1(double const* z) { return dcabs1_(z); }
void scabs1sub_(float const* z, float* to) { *to = scabs1_(z); }
void dcabs1sub_(double const* z, double* to) { *to = dcabs1_(z); }
}
// NOLINTEND(readability-identifier-naming, *-avoid-non-const-global-variables, cert-dcl50-cpp)
