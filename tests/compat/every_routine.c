// Calls each clBLAS routine from C, and the same one of netlib's CBLAS on a copy of the same
// memory. Small whole numbers make the results exact, and whole buffers are compared, gaps and all.

#include <cblas-netlib.h>
#include <clBLAS.h>
#include <complex.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { routine_count = 144, capacity = 160, m = 5, n = 7, k = 3, kl = 1, ku = 2, ld = 9 };

/// One call's choices. Each enumerator is that of clBLAS.
struct variant {
  clblasOrder order;
  clblasSide side;
  clblasUplo uplo;
  clblasTranspose trans;
  clblasTranspose trans_b;
  clblasDiag diag;
  int inc_x;
  int inc_y;
};

static const struct variant variants[] = {
    {clblasRowMajor, clblasLeft, clblasUpper, clblasNoTrans, clblasConjTrans, clblasUnit, -2, -3},
    {clblasColumnMajor, clblasRight, clblasLower, clblasConjTrans, clblasNoTrans, clblasNonUnit, -1,
     2},
    {clblasColumnMajor, clblasLeft, clblasUpper, clblasNoTrans, clblasTrans, clblasUnit, 1, 1},
    {clblasRowMajor, clblasRight, clblasLower, clblasTrans, clblasNoTrans, clblasNonUnit, 3, -1},
};

/// A buffer, and the memory in which the reference does the same work.
struct array {
  cl_mem memory;
  size_t offset;
  double _Complex host[capacity];
};

enum { array_count = 5, array_bytes = capacity * sizeof(double _Complex) };

static cl_context context;
static cl_command_queue queue;
static cl_event done;
static struct array arrays[array_count];
static struct array *const a = &arrays[0], *const b = &arrays[1], *const c = &arrays[2];
static struct array *const x = &arrays[3], *const y = &arrays[4];
static char const* names[routine_count + 1];
static int shift;               ///< Of the offsets, which are 1, 2 and 3.
static signed char weight = 1;  ///< Of beta.
static int calls;
static int failures;

static void require(cl_int status) {
  if (status == CL_SUCCESS) return;
  printf("OpenCL failed with %d\n", status);
  exit(EXIT_FAILURE);
}

/// Any of these can be on a diagonal, and divide exactly.
static double _Complex next_value(bool is_complex) {
  static unsigned state = 1;
  state = state * 1664525U + 1013904223U;
  const double values[] = {1, -1, 2, -2};
  return values[state >> 30] * (is_complex && (state >> 29) % 2 == 1 ? I : 1);
}

static void poison(struct array* target) { memset(target->host, 0xff, array_bytes); }

static void upload(void) {
  for (int i = 0; i < array_count; ++i) {
    require(clEnqueueWriteBuffer(queue, arrays[i].memory, CL_TRUE, 0, array_bytes, arrays[i].host,
                                 0, NULL, NULL));
  }
}

static void note_call(char const* name) {
  int i = 0;
  while (i < routine_count && names[i] != NULL && strcmp(names[i], name) != 0) ++i;
  names[i] = name;
  ++calls;
}

/// `slack` is in units of the last place, and `part_bytes` the size of a real number.
static void compare(char const* name, clblasStatus status, size_t part_bytes, double slack) {
  note_call(name);
  if (status != clblasSuccess) {
    printf("%s returned %d\n", name, status);
    ++failures;
    return;
  }
  require(clWaitForEvents(1, &done));
  require(clReleaseEvent(done));
  for (int i = 0; i < array_count; ++i) {
    union {
      float floats[4 * capacity];
      double doubles[2 * capacity];
    } ours, theirs;
    require(clEnqueueReadBuffer(queue, arrays[i].memory, CL_TRUE, 0, sizeof ours, &ours, 0, NULL,
                                NULL));
    memcpy(&theirs, arrays[i].host, sizeof theirs);
    const bool is_float = part_bytes == sizeof(float);
    for (size_t j = 0; j < sizeof ours / part_bytes; ++j) {
      const double got = is_float ? ours.floats[j] : ours.doubles[j];
      const double wanted = is_float ? theirs.floats[j] : theirs.doubles[j];
      if (isnan(got) && isnan(wanted)) continue;
      if (fabs(got - wanted) <= slack * (is_float ? 0x1p-23 : 0x1p-52) * fabs(wanted)) continue;
      printf("%s: number %zu of array %d is %.17g, not %.17g\n", name, j, i, got, wanted);
      ++failures;
      return;
    }
  }
}

#define JOIN_(a, b, c) a##b##c
#define JOIN(a, b, c) JOIN_(a, b, c)
#define QUOTE_(name) #name
#define QUOTE(name) QUOTE_(name)

#define T float
#define REAL float
#define IS_COMPLEX 0
#define UPPER S
#define LOWER s
#include "typed_calls.h"

#define T double
#define REAL double
#define IS_COMPLEX 0
#define UPPER D
#define LOWER d
#include "typed_calls.h"

#define T float _Complex
#define REAL float
#define IS_COMPLEX 1
#define UPPER C
#define LOWER c
#define REAL_UPPER S
#define REAL_LOWER s
#define BY_VALUE floatComplex
#include "typed_calls.h"

#define T double _Complex
#define REAL double
#define IS_COMPLEX 1
#define UPPER Z
#define LOWER z
#define REAL_UPPER D
#define REAL_LOWER d
#define BY_VALUE doubleComplex
#include "typed_calls.h"

/// The first GPU of any platform, or else the first device.
static cl_device_id some_device(void) {
  cl_platform_id platforms[8];
  cl_uint count = 0;
  require(clGetPlatformIDs(8, platforms, &count));
  cl_device_id device = NULL;
  for (cl_uint i = 0; i < count && i < 8; ++i) {
    if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_GPU, 1, &device, NULL) == CL_SUCCESS)
      return device;
  }
  require(clGetDeviceIDs(platforms[0], CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  return device;
}

int main(void) {
  // What is tested is how the arguments become a statement, so a quick run has the plainest
  // kernels.
  const bool is_full = getenv("ATIDLAS_TEST_FULL") != NULL;
  if (!is_full) setenv("ATIDLAS_PROFILES", PLAIN_PROFILE, 1);

  cl_device_id device = some_device();
  cl_int status = CL_SUCCESS;
  context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  require(status);
  queue = clCreateCommandQueue(context, device, 0, &status);
  require(status);
  for (int i = 0; i < array_count; ++i) {
    arrays[i].memory = clCreateBuffer(context, 0, array_bytes, NULL, &status);
    require(status);
  }
  require(clblasSetup());

  // Nearly every variant is another kernel to compile, so a quick run has one for each type.
  void (*const types[])(struct variant) = {calls_of_s, calls_of_d, calls_of_c, calls_of_z};
  const int turns = is_full ? 4 : 1;
  for (int turn = 0; turn < turns; ++turn) {
    for (int type = 0; type < 4; ++type) {
      for (shift = 0; shift < 3; ++shift) types[type](variants[(type % 2 + turn) % 4]);
    }
  }
  clblasTeardown();

  int routines = 0;
  while (routines <= routine_count && names[routines] != NULL) ++routines;
  printf("%d calls of %d routines, of which %d failed\n", calls, routines, failures);
  return failures == 0 && routines == routine_count ? EXIT_SUCCESS : EXIT_FAILURE;
}
