#pragma once

#include <cstdint>
#include <string>

#include "ops/descriptor.hpp"
#include "ops/shared/operands.hpp"

namespace atidlas::ops {

/// The operands that the decomposition gives a panel's kernels. The last three have the panel's
/// rows. `whole_rows` has those of every column, the panel's own among them.
enum class lu_operand : std::uint8_t { status, pivots, permutation, whole_rows };

inline raw_array operand_of(kernel_form const& form, lu_operand which) {
  return raw_array::operand(form, static_cast<int>(which));
}

/// The columns to the left and the right of the panel, in which its swaps are made too.
inline std::int64_t columns_beside(kernel_form const& form) {
  return form.inputs().back().size().cols - form.size().n;
}

/// The width of the block from whose left the panel is taken.
inline std::int64_t block_width(kernel_form const& form) { return number_of(form, 1); }

struct lu_panel_parameters {
  int block = 1;  ///< The most columns.
  int group_size = 1;
  int item_rows = 0;  ///< Rows that a work-item keeps in registers. With 0 they stay in memory.
  int lanes = 0;
  int peeled_cols = 0;     ///< A block up to so wide is taken a panel at a time, and not halved.
  bool by_ticket = false;  ///< A tall panel is spread over work-groups, which wait for one another.
  bool by_warps = false;   ///< Pivots are found with the instructions of NVIDIA's warps.
};

/// The kernel `lu_panel`, in one work-group that leaves the panel where it lies.
std::string panel_in_memory(lu_panel_parameters const& p, kernel_form const& form);
std::int64_t local_bytes_in_memory(lu_panel_parameters const& p, element_type type);

/// The same, by teams that keep the panel in registers.
std::string panel_in_registers(lu_panel_parameters const& p, kernel_form const& form);
std::int64_t local_bytes_in_registers(lu_panel_parameters const& p, element_type type);
bool fits_in_registers(lu_panel_parameters const& p, kernel_form const& form,
                       device_limits const& device);
launch_plan launches_in_registers(lu_panel_parameters const& p, kernel_form const& form);

any_template lu_panel_template();
any_template lu_cpu_template();

}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::lu_panel_parameters, block, group_size, item_rows, lanes,
                     peeled_cols, by_ticket, by_warps);
