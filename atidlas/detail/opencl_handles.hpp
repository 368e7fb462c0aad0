#pragma once

// The same declarations as in <CL/cl.h>, which may be included before or after them. Users who
// never touch OpenCL need not parse that header, and those who do pick their own API version.

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
using cl_command_queue = struct _cl_command_queue*;
using cl_device_id = struct _cl_device_id*;
using cl_mem = struct _cl_mem*;
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
