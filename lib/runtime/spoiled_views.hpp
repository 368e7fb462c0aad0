#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "core/view.hpp"

namespace atidlas::runtime {

/// An index that a kernel found out of range.
struct bad_index {
  std::int64_t index;
  std::int64_t extent;
  std::uint64_t thread;  ///< The one whose statement it was.
};

/// The parts of a context's buffers that were computed from a bad index. Where it cannot tell
/// whether an element is among them, it says that it is.
class spoiled_views {
 public:
  /// Notes that `target` has been overwritten: with sound values, unless there is a `cause`.
  void store(core::view const& target, std::optional<bad_index> const& cause);
  void forget(cl_mem memory) { marks_.erase(memory); }

  std::optional<bad_index> cause(core::view const& elements) const;
  bool mentions(cl_mem memory) const { return marks_.contains(memory); }
  bool empty() const { return marks_.empty(); }

 private:
  struct mark {
    core::view elements;
    bad_index cause;
  };

  std::map<cl_mem, std::vector<mark>> marks_;
};

}  // namespace atidlas::runtime
