#pragma once

#include <atidlas/device.hpp>

#include "ir/graph.hpp"
#include "planner/cutter.hpp"
#include "planner/kernel_list.hpp"
#include "planner/lowering.hpp"
#include "planner/merger.hpp"

namespace atidlas::planning {

/// Turns a graph into as few kernels as are safe, in time linear in its size. It keeps its working
/// memory, so a graph like an earlier one allocates nothing.
class planner {
 public:
  planner(device const& on, advice choices);
  planner(planner const&) = delete;
  planner& operator=(planner const&) = delete;
  ~planner() = default;

  /// The kernels that have the effect of the statements. They are valid until the next call. Of
  /// one statement, only the last kernel writes the target, unless its value is a composite's.
  kernel_list& plan(ir::graph const& statements);

 private:
  device_kind kind_;
  kernel_list plan_;
  cutter cutter_;
  lowering lowering_;
  merger merger_;
};

}  // namespace atidlas::planning
