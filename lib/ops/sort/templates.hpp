#pragma once

#include <atidlas/templates.hpp>
#include <string>

// The kernels that sort a short column whole. The target gets the sorted elements, or else their
// sorted payload. Which, and what the operands are, is the variant. The one number is the `flip`.

namespace atidlas::ops {

/// The operands are the sorted payload if both are wanted, the elements, and any payload.
/// For `middles`, the first gets the middle two elements, and the target repeats the last one.
enum class sort_yields : std::uint8_t { elements, payload, both, middles };

sort_yields yields_of(kernel_form const& form);

/// The position of the elements among the operands.
int elements_operand(kernel_form const& form);

/// Statements that make what was at (from, j) the results at (i, j).
std::string move_sorted(kernel_form const& form);

detail::any_template merge_sort_template();
detail::any_template cpu_sort_template();

}  // namespace atidlas::ops
