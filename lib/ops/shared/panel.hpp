#pragma once

#include <vector>

#include "ops/descriptor.hpp"

// What the kernels at the bottom of the factorizations share. Each is one work-group, of any size,
// and takes at most `block` columns. No statement calls them, so their parameters are not public.

namespace atidlas::ops {

struct panel_parameters {
  int block = 1;
  int group_size = 1;  ///< A power of two.
};

struct panel_generator {
  using parameters = panel_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"block", {8, 16, 32, 64}}, {"group_size", {1, 64, 256, 512, 1024}}};
  }
  static refusal why_invalid(parameters const& p) {
    return first_of({check_at_most({"block", p.block}, 256),
                     check_power_of_two({"group_size", p.group_size}, 1024)});
  }
  static bool takes_whole(parameters const& p, kernel_form const& form,
                          device_limits const& /*device*/) {
    return form.size().n <= p.block;
  }
};

/// More than one panel takes several more kernels, which other checks cover for each type.
inline std::vector<selftest> panel_selftests() {
  return {{{{43, 43}}, {element_type::f32}}, {{{7, 7}}, {element_type::f64, element_type::c64}}};
}

}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::panel_parameters, block, group_size);
