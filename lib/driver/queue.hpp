#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "driver/handle.hpp"

namespace atidlas::driver {

using buffer = handle<cl_mem>;

/// An application's buffer. A sub-buffer is its parent and an origin, so that overlap shows.
struct adopted_buffer {
  buffer memory;
  std::int64_t origin;  ///< In bytes, as is the size.
  std::int64_t size;
};

/// A command queue, with its context and device. Commands take effect in the order of the calls,
/// even if the queue itself is out of order. Offsets and sizes are in bytes.
class queue {
 public:
  /// In a new context.
  explicit queue(cl_device_id device);
  /// In an existing context.
  queue(cl_context context, cl_device_id device);
  /// An application's.
  explicit queue(cl_command_queue shared);

  cl_command_queue get() const { return queue_.get(); }
  cl_context context() const { return context_.get(); }
  cl_device_id device() const { return device_; }

  buffer allocate(std::int64_t size) const;
  /// A 2-D image of this width and height, whose pixels are `uint4`.
  buffer allocate_image(std::array<std::int64_t, 2> const& size) const;
  /// Throws `device_error` if the buffer is of another context.
  adopted_buffer adopt(cl_mem memory) const;

  void zero(cl_mem memory, std::int64_t size) const;
  /// Both wait.
  void write(cl_mem memory, std::int64_t offset, std::int64_t size, void const* from) const;
  void read(cl_mem memory, std::int64_t offset, std::int64_t size, void* to) const;

  void launch(cl_kernel kernel, std::array<std::int64_t, 3> const& groups,
              std::array<std::size_t, 3> const& group_size) const;
  void finish() const;

 private:
  void open();
  /// Makes the next command wait for all before it.
  void order() const;

  cl_device_id device_ = nullptr;
  handle<cl_context> context_;
  handle<cl_command_queue> queue_;
  bool out_of_order_ = false;
};

}  // namespace atidlas::driver
