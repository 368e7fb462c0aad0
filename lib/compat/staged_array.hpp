#pragma once

#include <boost/container/vector.hpp>
#include <cstddef>
#include <optional>
#include <vector>

#include "runtime/engine.hpp"

namespace atidlas::compat {

/// An array in host memory, and its twin in the device's scratch for the length of one run.
///
/// Only stored elements are touched or moved: a triangle travels packed, and a vector without its
/// gaps. A small array arrives in one form whatever the caller's was, since a kernel for each form
/// would take longer to compile than any number of small calls take to run.
class staged_array {
 public:
  /// The `memory` of `original` is its address on the host.
  staged_array(runtime::engine& on, core::view const& original);
  staged_array(staged_array const&) = delete;
  staged_array& operator=(staged_array const&) = delete;
  ~staged_array();

  bool is_of(core::view const& array) const { return array == original_; }
  core::view const& twin() const { return twin_; }

  /// Does nothing a second time. It does not wait, so a download must come before the end.
  void upload();
  /// Waits for all the commands so far. If it throws, an array that was uploaded is as it was.
  void download();

 private:
  core::view in_scratch(core::view v, std::int64_t elements);
  /// The host's memory, if it is worth handing to the driver as it lies.
  std::optional<driver::host_runs> direct_runs() const;
  driver::host_runs gathered_runs();
  /// Calls `copy(host, gathered, bytes)` for all the stored elements.
  template <class Copy>
  void for_each_run(Copy copy);

  runtime::engine* engine_;
  core::view original_;
  core::view twin_;
  bool is_uploaded_ = false;

  // The stored elements alone, without their meaning, and turned if they are large and in rows.
  core::view on_host_;
  core::view in_transit_;
  std::optional<core::view> unpacked_;  ///< Products are faster with a square than with that.

  std::int64_t transit_elements_ = 0;
  boost::container::vector<std::byte> gathered_;
  std::vector<runtime::memory_pool::block> blocks_;
};

}  // namespace atidlas::compat
