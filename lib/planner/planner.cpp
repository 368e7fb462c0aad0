#include "planner/planner.hpp"

#include <algorithm>
#include <utility>

#include "ir/arguments.hpp"
#include "planner/divisors.hpp"
#include "planner/layout.hpp"

namespace atidlas::planning {
namespace {

int argument_bytes(device const& on) {
  return static_cast<int>(
      std::min<std::int64_t>(on.limits().argument_bytes, ir::most_argument_bytes));
}

}  // namespace

planner::planner(device const& on, advice choices)
    : kind_(on.kind()),
      cutter_(argument_bytes(on), on.kind(), std::move(choices), plan_),
      lowering_(cutter_, plan_, batching_on(on.kind())),
      merger_(argument_bytes(on), on.limits().compute_units, batching_on(on.kind())) {}

kernel_list& planner::plan(ir::graph const& statements) {
  plan_.clear();
  lowering_.lower(statements);
  merger_.merge(plan_, !cutter_.expects_whole_reduction());
  for (ir::kernel& k : plan_.kernels()) {
    specialize(k, kind_);
    if (kind_ != device_kind::cpu) share_divisors(k);
  }
  return plan_;
}

}  // namespace atidlas::planning
