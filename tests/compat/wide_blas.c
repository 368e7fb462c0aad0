// As much of a BLAS with integers of 64 bits as it takes to be known for one.

#include <math.h>
#include <stdint.h>

// NOLINTNEXTLINE(readability-identifier-naming)
int64_t idamax_(int64_t const* n, double const* x, int64_t const* increment) {
  int64_t best = 0;
  for (int64_t i = 0; i < *n; ++i) {
    if (best == 0 || fabs(x[i * *increment]) > fabs(x[(best - 1) * *increment])) best = i + 1;
  }
  return best;
}
