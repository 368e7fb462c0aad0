#pragma once

#include <stdexcept>

namespace atidlas {

/// The base of everything that atidlas throws.
class error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Shapes that do not fit together, or an index outside an array.
class shape_error : public error {
 public:
  using error::error;
};

/// A profile that cannot be read, or kernel parameters that make no sense.
class profile_error : public error {
 public:
  using error::error;
};

/// The device's compiler refused a kernel. The message holds its log.
class compile_error : public error {
 public:
  using error::error;
};

/// There is no such device, or it cannot do what was asked.
class device_error : public error {
 public:
  using error::error;
};

/// The device has no room.
class out_of_memory : public error {
 public:
  using error::error;
};

/// A file of arrays that cannot be read or written, or that does not hold what was asked for.
class file_error : public error {
 public:
  using error::error;
};

/// The values admit no answer, as when a matrix is singular.
class numerical_error : public error {
 public:
  using error::error;
};

}  // namespace atidlas
