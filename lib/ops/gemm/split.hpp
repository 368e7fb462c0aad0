#pragma once

#include <atidlas/templates.hpp>
#include <cstdint>
#include <string>
#include <string_view>

#include "ir/kernel.hpp"

// Split-K. A product with few blocks and long sums cannot fill a device, so its depth is cut into
// slices, one for each work-group along dimension 2. They write their sums to the workspace, and a
// second kernel adds those in a fixed order and runs the epilogue. With one slice there is neither.
// A batch has dimension 2 for itself, and is not split.

namespace atidlas::ops {

class depth_split {
 public:
  /// For the parameters of any blocked variant.
  template <class Parameters>
  depth_split(Parameters const& p, kernel_form const& form)
      : form_(form),
        least_depth_(kernel_of(form).batches > 1 ? 0 : p.split_depth),
        groups_per_unit_(p.split_groups),
        granule_(p.block_depth) {}

  bool enabled() const { return least_depth_ > 0; }

  /// The product kernel's parameter list.
  std::string arguments() const;
  /// The same, with `partial_sums` even if there will be none.
  std::string arguments_with_workspace() const;
  /// Its first lines, which also define this work-group's slice: `k_begin` and `k_end`.
  std::string prologue() const;
  /// Its way to dispose of `sum`, the slice's share of the product at `at`.
  std::string store(position const& at, std::string_view sum) const;
  /// The same where there are several slices.
  std::string save(position const& at, std::string_view sum) const;
  /// The second kernel, for work-groups of `items`.
  std::string finishing_kernel(std::int64_t items) const;

  /// Completes the launch of `product`, whose groups along dimensions 0 and 1 cover the result.
  /// `items` is as for `finishing_kernel`.
  launch_plan launches(launch product, std::int64_t items, device_limits const& device) const;

 private:
  kernel_form form_;
  int least_depth_;
  int groups_per_unit_;
  int granule_;
};

}  // namespace atidlas::ops
