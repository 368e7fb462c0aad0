// The error handler of the host libraries that the tests make from netlib's archive.

#include <stdlib.h>

// An invalid argument must never get this far.
void xerbla_(void) { abort(); }  // NOLINT(readability-identifier-naming)
