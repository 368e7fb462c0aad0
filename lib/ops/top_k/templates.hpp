#pragma once

#include <atidlas/templates.hpp>
#include <cstdint>
#include <string_view>

#include "ops/vocabulary.hpp"

// A selection keeps the elements with the least keys in each slice of a column, in their order. The
// target gets the elements. The operands are their places, the column, and its own places.

namespace atidlas::ops {

/// From each slice.
std::int64_t kept_count(kernel_form const& form);

/// Adds `$sort_keys`, and `$find_slice`, which defines a work-group's `slice` of column `j` from
/// `begin` to `end`. It has `$kept` elements to keep. At (i, j) is a `$key`, and `$move` keeps that
/// element in the place `to`.
vocabulary with_selection(vocabulary words, kernel_form const& form);
launch_plan selection_launches(std::string_view name, kernel_form const& form);

detail::any_template radix_select_template();
detail::any_template heap_select_template();

}  // namespace atidlas::ops
