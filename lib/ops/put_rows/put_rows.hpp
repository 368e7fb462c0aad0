#pragma once

#include "ir/composite.hpp"
#include "ops/example.hpp"

namespace atidlas::ops {

/// Of values, a column of indices and a matrix. Row i of the values, which may be broadcast, goes
/// to the row that index i names. The named rows have no element in common, unless they are the
/// same.
/// If the count is not 0, negative indices count back from the end.
///
/// The mode is an associative and commutative operator, which combines the row with what is there.
/// Or it is `op::cast`: the row then takes the place of that, and the last of repeats wins. Every
/// run gives the same bits.
extern const ir::composite put_rows;
/// The same, sooner, if the caller knows that no index repeats.
extern const ir::composite put_distinct_rows;

/// The shape rule of both.
ir::result_types put_result(element_type type, std::span<const core::per_axis> operands,
                            ir::attributes const& given);

/// An example that adds rows into a few, by `put_rows` or its like.
void write_scattered_sums(example& e, ir::composite const& operation);

}  // namespace atidlas::ops
