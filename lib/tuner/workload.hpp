#pragma once

#include <atidlas/statement.hpp>
#include <cstddef>
#include <deque>
#include <span>
#include <string>
#include <vector>

#include "ir/kernel.hpp"
#include "tuner/protocol.hpp"

namespace atidlas::tuner {

/// Statements and their data, for a worker to run. Nothing of it is on a device: the `memory` of
/// its views stands for the index of a buffer.
class workload {
 public:
  using tree = std::vector<ir::node>;

  explicit workload(std::string name) : name_(std::move(name)) {}
  /// A copy of a user's statement and of all its buffers. It waits for the device.
  explicit workload(detail::flat_statement const& s);
  // Trees point into it.
  workload(workload const&) = delete;
  workload(workload&&) noexcept = default;
  workload& operator=(workload const&) = delete;
  workload& operator=(workload&&) noexcept = default;
  ~workload() = default;

  std::string const& name() const { return name_; }
  std::span<const buffer_contents> buffers() const { return buffers_; }
  std::vector<ir::statement> statements() const;
  /// Its operations, shapes and layouts, as text that is the same in every process.
  std::string fingerprint() const;
  /// The buffer of a view that is not a temporary, or `command::no_buffer`.
  static int buffer_of(core::view const& v);

  /// `elements`, in a new buffer that goes on a little past them.
  core::view place(core::view elements, std::string pattern);
  tree leaf(core::view const& v);
  /// Says that statements write to a view that is not their target.
  void note_written(core::view const& v);
  void assign(core::view const& target, tree value);

  /// Whether two runs left the same in the buffers, but for rounding.
  bool agree(std::span<const std::string> a, std::span<const std::string> b,
             precision allowed) const;

 private:
  struct assignment {
    core::view target;
    tree value;
  };

  std::string name_;
  std::vector<buffer_contents> buffers_;
  std::vector<element_type> written_types_;  ///< For each buffer.
  std::deque<core::view> views_;
  std::vector<assignment> assignments_;
};

}  // namespace atidlas::tuner
