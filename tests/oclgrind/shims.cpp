#include <CL/cl.h>

#include <string>

// Oclgrind loses track of which bytes of a buffer are set in two cases, and would then report reads
// that are sound. The library is linked to these in place of the two calls.

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

/// A new buffer would inherit the record of a released one.
cl_int clReleaseMemObject(cl_mem /*memory*/) { return CL_SUCCESS; }

/// A fill would leave a record only as long as its pattern.
cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem memory, void const* pattern,
                           size_t pattern_size, size_t offset, size_t size, cl_uint count,
                           cl_event const* after, cl_event* done) {
  std::string bytes;
  while (bytes.size() < size) bytes.append(static_cast<char const*>(pattern), pattern_size);
  return clEnqueueWriteBuffer(queue, memory, CL_TRUE, offset, size, bytes.data(), count, after,
                              done);
}

// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
