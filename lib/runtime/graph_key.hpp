#pragma once

#include <algorithm>
#include <array>
#include <atidlas/detail/reflection.hpp>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ir/graph.hpp"

namespace atidlas::runtime {

/// Splits a graph into words, which have all that its plan depends on, and the buffers and numbers
/// that the plan then runs on. Graphs with the same words differ only in those, and in where in the
/// buffers they start.
///
/// It keeps its memory from one graph to the next.
class graph_key {
 public:
  struct buffer {
    cl_mem memory;
    std::int64_t origin;  ///< Where its first array starts, in bytes.
  };
  /// What the words are read off. Two notations have no key in common.
  enum class notation : std::uint8_t { graph, trees };

  void describe(ir::graph const& statements);

  /// Starts afresh, with room for so many nodes and statements, and then for parameters.
  void begin(notation written_in, std::size_t nodes, std::size_t statements);
  template <class... Words>
  void add_words(Words... words) {
    std::int64_t* end = end_;
    ((*end++ = static_cast<std::int64_t>(words)), ...);
    end_ = end;
  }
  /// One word of up to eight values.
  template <class... Bytes>
  void add_bytes(Bytes... bytes) {
    std::uint64_t all = 0;
    ((all = all << 8U | static_cast<std::uint8_t>(bytes)), ...);
    add_words(all);
  }
  void add(core::per_axis const& numbers) { end_ = std::ranges::copy(numbers, end_).out; }
  void add(ir::scalar_bits bits) {
    const auto [low, high] = bits.as<std::array<std::int64_t, 2>>();
    add_words(low, high);
  }
  void add(core::window const& w);
  /// All but its type.
  void add(core::view const& v);
  void add(detail::given_parameters const& parameters);
  /// The graph's next scalar or constant. A plan that may move scales depends on its size.
  void add_number(element_type type, ir::scalar_bits value, bool may_be_moved);

  std::span<const std::int64_t> words() const { return {words_.data(), end_}; }
  std::span<const buffer> buffers() const { return buffers_; }
  std::span<const ir::scalar_bits> numbers() const { return numbers_; }
  /// Among the buffers.
  int slot_of(cl_mem memory) { return entry(memory); }

 private:
  int& entry(cl_mem memory);
  void add(ir::node const& n, bool has_scales);

  std::vector<std::int64_t> words_;  ///< With room for any graph of the size.
  std::int64_t* end_ = nullptr;
  std::vector<buffer> buffers_;
  std::vector<ir::scalar_bits> numbers_;
  std::vector<int> table_;  ///< Open addressing, of slots by their memory.
};

/// Statements whose key costs less than their graph, which a replay then never needs.
class graph_source {
 public:
  virtual void describe(graph_key& key) const = 0;
  virtual ir::graph const& graph() = 0;

 protected:
  ~graph_source() = default;
};

}  // namespace atidlas::runtime
