// Multiplies two matrices through the clBLAS interface, from C.

#include <clBLAS.h>
#include <stdio.h>
#include <stdlib.h>

static void check(cl_int status, char const* what) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "%s failed with status %d\n", what, status);
  exit(EXIT_FAILURE);  // NOLINT(concurrency-mt-unsafe)
}

int main(void) {
  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  cl_int status = CL_SUCCESS;
  check(clGetPlatformIDs(1, &platform, NULL), "clGetPlatformIDs");
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "clGetDeviceIDs");
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "clCreateContext");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  check(status, "clCreateCommandQueue");

  // One buffer holds A, which is 2 by 3, then B, which is 3 by 2, and then C.
  enum { off_a = 0, off_b = 6, off_c = 12 };
  float values[16] = {1, 2, 3, 4, 5, 6, 1, 0, 0, 1, 1, 1};
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, &status);
  check(status, "clCreateBuffer");

  check(clblasSetup(), "clblasSetup");
  cl_event multiplied = NULL;
  check(clblasSgemm(clblasRowMajor, clblasNoTrans, clblasNoTrans, 2, 2, 3, 1.0F, buffer, off_a, 3,
                    buffer, off_b, 2, 0.0F, buffer, off_c, 2, 1, &queue, 0, NULL, &multiplied),
        "clblasSgemm");
  check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof values, values, 1, &multiplied, NULL),
        "clEnqueueReadBuffer");
  float const* const c = values + off_c;
  printf("%g %g\n%g %g\n", c[0], c[1], c[2], c[3]);

  clReleaseEvent(multiplied);
  clblasTeardown();
  clReleaseMemObject(buffer);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return EXIT_SUCCESS;
}
