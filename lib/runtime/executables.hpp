#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "ir/kernel.hpp"
#include "runtime/command_list.hpp"
#include "runtime/given_configs.hpp"
#include "runtime/graph_key.hpp"
#include "runtime/hash.hpp"
#include "runtime/kernel_chooser.hpp"

namespace atidlas::runtime {

/// A graph that is ready to run: for each kernel of its plan, a program and a command.
struct executable {
  std::vector<ir::kernel> kernels;
  std::vector<choice> choices;
  command_list list;
  given_configs given;
  std::vector<graph_key::buffer> buffers;  ///< Those that the kernels have now.
  bool has_expanded = false;               ///< It writes a structured factor out, only for speed.
  bool is_makeshift = false;               ///< It suits the memory that is free now, and no more.

  /// Points the kernels and commands at the arrays and scalars of another graph with the same key.
  /// `slots` has the memory of its buffers and of the temporaries.
  void bind(graph_key const& key, std::span<const cl_mem> slots);
};

/// The executables of earlier graphs, so that repeated work is not planned again. When it is full,
/// it starts afresh.
class executable_cache {
 public:
  executable* find(graph_key const& key);
  /// The result is valid until the next call that is not a `find`.
  executable& insert(graph_key const& key, executable made);
  void clear();

 private:
  struct same_words {
    using is_transparent = void;
    bool operator()(std::span<const std::int64_t> a, std::span<const std::int64_t> b) const {
      return std::ranges::equal(a, b);
    }
  };

  struct entry {
    executable work;
    std::span<const std::int64_t> words{};
    entry* next = nullptr;  ///< What was asked for after it last time, as it will be in a loop.
  };

  std::unordered_map<std::vector<std::int64_t>, entry, words_hash, same_words> known_;
  entry* last_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace atidlas::runtime
