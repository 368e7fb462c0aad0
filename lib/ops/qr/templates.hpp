#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "ops/descriptor.hpp"

// A panel's kernel finds the reflectors H = I - tau v vᴴ, as LAPACK does, and their product's
// compact form I - V T Vᴴ. It leaves R in the upper triangle of its target, and nothing of use
// below.

namespace atidlas::ops {

/// It writes both of them whole, with their zeros and V's ones.
enum class qr_operand : std::uint8_t { v, t };

std::string store_in(kernel_form const& form, qr_operand which, position const& at,
                     std::string_view value);

/// Defines what both templates compute with:
///
/// - `plus`, `negated`, `times`, `image` (the conjugate) and `scaled`, of elements;
/// - `scale_for(largest)`, the power of two by which a column is multiplied, so that its squares
///   neither overflow nor vanish;
/// - `reflector_for(alpha, squares)`, of a column's first element and the sum of the others'
/// squared
///   magnitudes. Its `beta` replaces the first, and its `factor` turns the others into v's.
std::string reflector_definitions(element_type type);

/// Statements that write row `i` of T. Above its diagonal the array `square`, whose rows are
/// `pitch` apart, has VᴴV, and on it the taus. They use column `i` of it, below the diagonal.
std::string finish_row_of_t(kernel_form const& form, int pitch);

any_template qr_panel_template();
any_template qr_cpu_template();

}  // namespace atidlas::ops
