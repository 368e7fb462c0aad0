#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

#include "ir/kernel.hpp"
#include "term.hpp"

namespace atidlas::python {

/// `target = value`, where both have the same extents.
struct assignment {
  selection target;
  selection value;
  /// Terms with one array, which is thought to be a temporary of the calling statement.
  std::span<term const* const> passing{};
  bool keeps_value = false;  ///< The target will stand for the value afterwards.
};

enum class purpose : std::uint8_t {
  running,
  explaining,  ///< Nothing is allocated.
  tuning,      ///< Nor is it here, and what is used twice is written twice, to make one statement.
};

/// Pending terms as the library's statements, to be run as one `fuse`.
///
/// A term becomes part of its reader's tree if that is its only use. One that an array or another
/// pending term could still ask for is a statement of its own, with memory, so that nothing is
/// computed twice. The rest go to temporaries, which the planner drops where kernels merge.
class lowering {
 public:
  lowering(std::span<const std::shared_ptr<term>> wanted, assignment const* write, purpose why);

  std::span<const ir::statement> statements() const { return statements_; }
  /// The terms that have a statement, in the order of those.
  std::span<const std::shared_ptr<term>> computed() const { return computed_; }
  /// To be called once the statements have run.
  void settle();

 private:
  /// What is known of one of the terms that the statements reach.
  struct entry {
    std::shared_ptr<term> subject;
    std::size_t uses = 0;
    bool is_kept = false;
    bool has_home = false;
    cl_mem memory = nullptr;
    int temporary = -1;
    block allocated{};
  };

  void count_uses(std::shared_ptr<term> const& t);
  void decide_what_is_kept(assignment const* write);
  bool stands_alone(term const& t) const;
  entry const& home_of(term& t);
  void write_to(assignment const& write);
  void finish_statement(detail::view const& target, std::size_t first_node);

  // These append a tree for the elements `at` of a term. Those that return false appended nothing.
  void read(selection const& from, window const& at);
  bool compute(term const& t, window const& at);
  bool compute_elementwise(term const& t, window const& at);
  bool compute_index(window const& at);
  bool compute_whole(term const& t, window const& at);
  void add(op code, element_type type, shape size, detail::scalar_bits value = {});

  purpose purpose_;
  std::uint64_t walk_ = new_walk();
  int temporaries_ = 0;

  std::array<std::byte, 8192> room_;  ///< With this, a short statement needs no heap.
  std::pmr::monotonic_buffer_resource arena_{room_.data(), room_.size()};
  std::pmr::vector<entry> entries_{&arena_};
  std::pmr::vector<ir::node> unfinished_{&arena_};  ///< The trees under way, innermost last.
  std::pmr::forward_list<std::pmr::vector<ir::node>> trees_{&arena_};
  std::pmr::forward_list<detail::view> views_{&arena_};
  std::pmr::vector<ir::statement> statements_{&arena_};
  std::pmr::vector<std::shared_ptr<term>> computed_{&arena_};
};

}  // namespace atidlas::python
