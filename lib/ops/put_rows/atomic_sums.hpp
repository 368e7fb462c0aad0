#pragma once

#include <atidlas/templates.hpp>
#include <string>

#include "ops/vocabulary.hpp"

// The part of the template `scatter` that adds. Integers may be added in any order, so it turns
// floats into integers.

namespace atidlas::ops {

struct scatter_parameters {
  int group_size = 1;
  int local_sums = 512;  ///< That a work-group keeps in local memory.
  int split_groups = 8;  ///< Work-groups per compute unit that do so.
};

/// Whether these kernels are the ones for a form, and whether its workspace is in proportion.
bool adds_atomically(kernel_form const& form);
bool atomic_sums_fit(kernel_form const& form);

/// The `words` are those of `scatter`.
std::string atomic_sums_source(vocabulary words, kernel_form const& form);
launch_plan atomic_sums_launches(scatter_parameters const& p, kernel_form const& form,
                                 device_limits const& device);

}  // namespace atidlas::ops
