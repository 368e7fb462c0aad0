#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/view.hpp"
#include "ir/kernel.hpp"

namespace atidlas::planning {

/// A plan: kernels in order, and the temporaries between them. It keeps its memory when cleared.
class kernel_list {
 public:
  std::span<ir::kernel> kernels() { return std::span(kernels_).first(count_); }
  /// The size of each temporary.
  std::span<const std::int64_t> temporary_bytes() const { return temporary_bytes_; }

  void clear() {
    count_ = 0;
    temporary_bytes_.clear();
  }

  /// A kernel at the end, to be overwritten.
  ir::kernel& append() {
    if (count_ == kernels_.size()) kernels_.emplace_back();
    return kernels_[count_++];
  }
  void drop_last() { --count_; }
  void keep_first(std::size_t count) { count_ = count; }

  /// A dense view, which names a new temporary unless it has no elements.
  core::view temporary(element_type type, shape size, layout order = layout::column_major) {
    core::view result = core::dense_view(type, size, order);
    if (core::count(size) == 0) return result;
    result.temporary = static_cast<int>(temporary_bytes_.size());
    temporary_bytes_.push_back(core::dense_bytes(result));
    return result;
  }

 private:
  std::vector<ir::kernel> kernels_;  ///< Past `count_`, they are kept for their capacity.
  std::size_t count_ = 0;
  std::vector<std::int64_t> temporary_bytes_;
};

}  // namespace atidlas::planning
