#include "ops/symv/symv.hpp"
#include "planner/cutter.hpp"

// The cutter's products of a matrix and a vector, at a cost that follows what is stored.

// A matrix's parts have no parts of their own.
// NOLINTBEGIN(misc-no-recursion)

namespace atidlas::planning {

using core::diagonal_kind;
using ir::op;

void cutter::multiply_vector(core::view const& result, core::view const& matrix,
                             core::view const& vector, scale_sources const& scales) {
  const element_type type = result.type;
  if (core::is_mirrored(matrix) && !core::is_narrow(matrix)) {
    const core::view by_columns =
        layout_of(matrix) == layout::row_major ? core::reflected(matrix, matrix.outside) : matrix;
    add({op::call, type, 2, {array(by_columns), array(vector)}, &ops::symv_kernels()}, result.size);
    emit(result, with_moved_scales(last(), type, scales));
  } else if (core::is_mirrored(matrix) || matrix.diagonal != diagonal_kind::stored) {
    emit(result, multiply_by_parts(type, matrix, vector, scales));
  } else {
    const core::view each_row = core::repeated(vector, matrix.size, /*as_rows=*/true);
    const int summands = apply(
        op::multiply, type,
        {scaled_as(scales[0], array(matrix), type), scaled_as(scales[1], array(each_row), type)});
    reduce_into(result, {op::sum, type, 1, {summands}}, /*whole=*/false, matrix.stored);
  }
}

/// The sum of the products with the diagonal, with what is stored beside it, and with any mirror.
int cutter::multiply_by_parts(element_type type, core::view const& matrix, core::view const& vector,
                              scale_sources const& scales) {
  int total = scaled_as(scales[1], array(vector), type);
  if (matrix.diagonal == diagonal_kind::unit) {
    total = scaled_as(scales[0], total, type);
  } else {
    int diagonal = array(diagonal_of(core::unbounded(matrix), 0));
    if (matrix.diagonal == diagonal_kind::real) diagonal = apply(op::real, matrix.type, {diagonal});
    total = apply(op::multiply, type, {scaled_as(scales[0], diagonal, type), total});
  }
  const auto add_product = [&](core::view const& part) {
    const core::view sums = plan_->temporary(type, vector.size);
    multiply_vector(sums, part, vector, scales);
    total = apply(op::add, type, {total, array(sums)});
  };
  add_product(core::strict_part(matrix));
  if (core::is_mirrored(matrix))
    add_product(core::reflected(core::strict_part(matrix), matrix.outside));
  return total;
}

}  // namespace atidlas::planning

// NOLINTEND(misc-no-recursion)
