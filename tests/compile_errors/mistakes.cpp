// Compiles as it is. With MISTAKE set to a number, that line is added, and must fail with the
// message in its comment as the first error.

#include <atidlas/atidlas.hpp>

namespace ad = atidlas;

void mistakes([[maybe_unused]] ad::matrix<float>& a, [[maybe_unused]] ad::vector<float>& x) {
#if MISTAKE == 1  // the left of a product must be a matrix
  x = x * x;
#elif MISTAKE == 2  // a vector and a matrix cannot be combined elementwise
  a = a + x;
#elif MISTAKE == 3  // a vector cannot be assigned to a matrix
  a = a * x;
#elif MISTAKE == 4  // a view of const elements cannot be assigned to
  std::as_const(a).row(0) = x;
#elif MISTAKE == 5  // each_col, each_row, diag and outer take vectors
  a = each_col(a);
#elif MISTAKE == 6  // a vector has no transpose
  a = x * trans(x);
#endif
}
