#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "driver/queue.hpp"
#include "ir/graph.hpp"
#include "tuner/protocol.hpp"

namespace atidlas::tuner {

/// Statements and their data, for a worker to run. Nothing of it is on a device: the `memory` of
/// its views stands for the index of a buffer.
class workload {
 public:
  explicit workload(std::string name) : name_(std::move(name)) {}
  /// A copy of a user's statements and of all their buffers. It waits for the device.
  workload(ir::graph statements, driver::queue const& from);

  std::string const& name() const { return name_; }
  std::span<const buffer_contents> buffers() const { return buffers_; }
  ir::graph const& statements() const { return statements_; }
  /// Its operations, shapes and layouts, as text that is the same in every process.
  std::string fingerprint() const;
  /// The index that a view's `memory` stands for.
  static int buffer_of(cl_mem memory);

  /// `elements`, in a new buffer that goes on a little past them.
  core::view place(core::view elements, std::string pattern);
  /// Its arrays have been placed.
  void take(ir::graph statements);

  /// Whether two runs left the same in the buffers, but for rounding.
  bool agree(std::span<const std::string> a, std::span<const std::string> b,
             precision allowed) const;

 private:
  std::string name_;
  std::vector<buffer_contents> buffers_;
  std::vector<element_type> written_types_;  ///< For each buffer.
  ir::graph statements_;
};

using shared_workload = std::shared_ptr<const workload>;

/// Whether each element of `b` is that of `a`, but for rounding on the scale of the largest.
bool are_close(element_type type, std::string_view a, std::string_view b,
               precision allowed = precision::ieee);

}  // namespace atidlas::tuner
