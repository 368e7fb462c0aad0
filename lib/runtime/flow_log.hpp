#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "ir/arguments.hpp"
#include "runtime/spoiled_views.hpp"

namespace atidlas::runtime {

/// What was computed from what, while it is not yet known whether any index was bad. Once that is
/// known, a replay finds what those spoiled. It keeps its memory when cleared.
class flow_log {
 public:
  /// A kernel whose checks of indices have the fault records from `first_record` on.
  void add(ir::kernel const& k, std::int64_t first_record, std::uint64_t thread);
  /// The host has overwritten these elements.
  void add_upload(core::view const& target);
  /// Nothing that the buffer held matters any more.
  void add_end(cl_mem memory);

  /// Also calls `found` with each bad index, in order.
  void replay(std::span<const ir::fault_record> records, spoiled_views& spoiled,
              std::function<void(bad_index const&)> const& found) const;

  std::size_t size() const { return steps_.size(); }
  void reserve(std::size_t steps) { steps_.reserve(steps); }
  void clear() { steps_.clear(); }

 private:
  /// Each `store` follows the loads and checks that its value depends on. A kernel's stores take
  /// effect together, at its `commit`.
  enum class action : std::uint8_t { load, check, store, commit, end };
  struct step {
    action what;
    core::view elements{};
    std::int64_t record = 0;
    std::uint64_t thread = 0;
  };

  void add_sources(ir::kernel const& k, int value, std::int64_t first_record, std::uint64_t thread);

  std::vector<step> steps_;
};

}  // namespace atidlas::runtime
