#pragma once

#include <algorithm>
#include <atidlas/detail/reflection.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "ir/graph.hpp"

namespace atidlas::runtime {

/// Splits a graph into all that its plan depends on, and the buffers that the plan then runs on.
/// Graphs with the same words differ only in those, in where they start, and in their scalars.
///
/// It keeps its memory from one graph to the next.
class graph_key {
 public:
  struct buffer {
    cl_mem memory;
    std::int64_t origin;  ///< Where its first array starts, in bytes.
  };

  void describe(ir::graph const& statements, detail::given_parameters const* parameters);

  std::span<const std::int64_t> words() const { return {words_.data(), end_}; }
  std::span<const buffer> buffers() const { return buffers_; }
  /// Among the buffers.
  int slot_of(cl_mem memory) { return entry(memory); }

 private:
  int& entry(cl_mem memory);
  void add(ir::node const& n, bool has_scales);
  void add(core::view const& v);
  template <class... Words>
  void add_words(Words... words) {
    ((*end_++ = static_cast<std::int64_t>(words)), ...);
  }
  void add(core::per_axis const& numbers) { end_ = std::ranges::copy(numbers, end_).out; }

  std::vector<std::int64_t> words_;  ///< With room for any graph of the size.
  std::int64_t* end_ = nullptr;
  std::vector<buffer> buffers_;
  std::vector<int> table_;  ///< Open addressing, of slots by their memory.
};

}  // namespace atidlas::runtime
