#include <algorithm>
#include <utility>

#include "core/element_types.hpp"
#include "ir/arguments.hpp"
#include "ops/registry.hpp"
#include "planner/cutter.hpp"
#include "planner/scales.hpp"

// The cutter's products. A product's term keeps factors that are scaled arrays or other products,
// and `route` settles what becomes of them when its kernel is emitted.

// All recursion here is over products that nest, and `deepest_products` bounds it.
// NOLINTBEGIN(misc-no-recursion)

namespace atidlas::planning {
namespace {

using ir::op;

constexpr int deepest_products = 12;

bool is_diagonal(term const& t) {
  const bool is_stored = t.code() != op::array || t.view.diagonal == core::diagonal_kind::stored;
  const auto [rows, cols, batches] = t.size();
  return t.nonzero == core::band{0, 0} && is_stored && rows == cols && rows > 1 && batches == 1;
}

shape shape_of_product(shape left, shape right) {
  return {left.rows, right.cols, left.batches == 1 ? right.batches : left.batches};
}

core::band band_of_product(core::band left, core::band right, shape size) {
  if (!core::is_bounded(left) || !core::is_bounded(right)) return {};
  const core::band widest =
      core::with_diagonal({left.below + right.below, left.above + right.above});
  return {std::min(widest.below, size.rows), std::min(widest.above, size.cols)};
}

}  // namespace

int cutter::multiply(element_type type, int lhs, int rhs) {
  const shape size = shape_of_product(terms_[lhs].size(), terms_[rhs].size());
  if (core::count(size) == 0 || advice_.is_expected(name_of(ops::work::product)))
    return product_of(type, lhs, rhs);
  for (const bool is_on_right : {false, true}) {
    const int one = is_on_right ? rhs : lhs;
    const int other = is_on_right ? lhs : rhs;
    if (is_diagonal(terms_[unscaled(terms_, one, type)]) && terms_[other].size() == size &&
        !core::is_bounded(terms_[other].nonzero) &&
        !advice_.is_expected(name_of(ops::work::line_reduction))) {
      return diagonal_times(type, one, other, is_on_right);
    }
    if (size.batches > 1) continue;
    if (is_outer_product(one, type, size, is_on_right))
      return outer_times(type, one, other, is_on_right);
    if (is_chain(one, type, is_on_right ? size.rows : size.cols))
      return chain_times(type, one, other, is_on_right);
  }
  if (const std::optional<int> fused = multiply_expansion(type, lhs, rhs)) return *fused;
  return product_of(type, lhs, rhs);
}

int cutter::product_of(element_type type, int lhs, int rhs) {
  const auto kept = [&](int input) {
    term const& rest = terms_[unscaled(terms_, input, type)];
    const bool can_wait = rest.code() == op::array ||
                          (rest.code() == op::product && rest.products_deep < deepest_products);
    return can_wait ? input : as_factor(input, type);
  };
  const std::array factors{kept(lhs), kept(rhs)};
  const shape left = terms_[lhs].size();
  term& t = add({op::product, type, 2, {factors[0], factors[1]}},
                shape_of_product(left, terms_[rhs].size()));
  t.product = last();
  t.streams = true;
  t.nonzero = band_of_product(terms_[lhs].nonzero, terms_[rhs].nonzero, t.size());
  // With room for all that `route` may put in its place.
  t.instructions = 2;
  t.argument_bytes = 2 * ir::operand_bytes(t.view);
  for (const int input : factors) {
    term const& factor = terms_[input];
    term const& rest = terms_[unscaled(terms_, input, type)];
    t.products_deep = std::max(t.products_deep, factor.products_deep + 1);
    if (rest.code() != op::array) continue;
    t.argument_bytes += ir::structure_bytes(rest.view);
    if (scaling().with(terms_, input, type).can_move(left.cols, advice_.flushes_subnormals) ||
        has_range_to_spare(terms_, factors, type)) {
      t.instructions += factor.instructions - rest.instructions;
      t.argument_bytes += std::max(factor.argument_bytes - rest.argument_bytes, 0);
    }
  }
  return last();
}

/// The array that a term is, or is evaluated into. It keeps a structure's zeros.
int cutter::as_factor(int index, element_type type) {
  term const& t = terms_[index];
  if (t.code() == op::array) return index;
  const core::band part = t.nonzero;
  const element_type own = t.step.result();
  if (core::is_double(own) && !core::is_double(type))
    index = apply(op::cast, detail::single_in(own), {index});
  return core::is_bounded(part) ? cut_off_within(index, part) : cut_off(index);
}

/// Scales the rows of `other`, or its columns.
int cutter::diagonal_times(element_type type, int diagonal, int other, bool is_on_right) {
  const int stored = as_factor(unscaled(terms_, diagonal, type), type);
  const int scales = array(core::repeated(diagonal_of(core::unbounded(terms_[stored].view), 0),
                                          terms_[other].size(), is_on_right));
  return apply(op::multiply, type, {scaled_as(diagonal, scales, type), other});
}

/// Makes a product's term one that a kernel can compute. With few enough columns that is the array
/// of their matrix-vector products, and likewise with few rows.
void cutter::route(int product) {
  if (terms_[product].product != product) return;  // It has been routed.
  const ir::instruction step = terms_[product].step;
  const element_type type = step.type;
  const shape size = terms_[product].size();
  scale_sources factors{step.inputs[0], step.inputs[1]};
  for (int& factor : factors) {
    if (terms_[factor].product >= 0) factor = as_factor(factor, type);
  }
  const auto array_of = [&](int side) { return unscaled(terms_, factors.at(side), type); };
  const problem_size problem{size.rows, size.cols, terms_[factors[0]].size().cols};
  const bool by_rows = size.rows < size.cols;
  const auto oriented = [&](int side) {
    return by_rows ? transposed(terms_[array_of(1 - side)].view) : terms_[array_of(side)].view;
  };
  const bool is_gemv = size.batches == 1 && problem.k > 0 && core::is_plain(oriented(1)) &&
                       advice_.as_gemv(type, problem);
  // A matrix-vector product applies any scale as it was written, unless it is symv.
  if (!is_gemv || (core::is_mirrored(oriented(0)) && !core::is_narrow(oriented(0))))
    keep_movable_scales(type, factors);

  int routed = 0;
  if (is_gemv) {
    const core::view matrix = oriented(0);
    const core::view vectors = oriented(1);
    if (by_rows) std::swap(factors[0], factors[1]);
    const core::view results = plan_->temporary(type, {matrix.size.rows, vectors.size.cols});
    for (std::int64_t j = 0; j < vectors.size.cols; ++j)
      multiply_vector(col_of(results, j), matrix, col_of(vectors, j), factors);
    routed = array(by_rows ? transposed(results) : results);
  } else {
    const int lhs = expanded(array_of(0), type, problem);
    const int rhs = expanded(array_of(1), type, problem);
    add({op::product, type, 2, {lhs, rhs}}, size);
    routed = with_moved_scales(last(), type, factors);
  }
  terms_[product] = terms_[routed];
}

/// Evaluates those factors whose scales cannot be applied to the product instead.
void cutter::keep_movable_scales(element_type type, scale_sources& factors) {
  if (has_range_to_spare(terms_, factors, type)) return;
  const std::int64_t depth = terms_[factors[0]].size().cols;
  scaling moved;
  for (int& factor : factors) {
    if (const scaling both = moved.with(terms_, factor, type);
        both.can_move(depth, advice_.flushes_subnormals)) {
      moved = both;
    } else {
      factor = as_factor(factor, type);
    }
  }
}

/// `sums` is the product of the factors without their scales.
int cutter::with_moved_scales(int sums, element_type type, scale_sources const& factors) {
  bool is_scaled = false;
  bool has_zeros = false;
  int result = sums;
  for (const int factor : factors) {
    for (auto s = outer_scale(terms_, factor, type); s; s = outer_scale(terms_, s->of, type))
      is_scaled = is_scaled || s->code != op::negate;
    has_zeros = has_zeros || core::is_bounded(terms_[factor].nonzero);
    result = scaled_as(factor, result, type);
  }
  const bool may_spoil = has_zeros || (is_scaled && !has_range_to_spare(terms_, factors, type));
  return may_spoil ? apply(op::as_written, type, {result}) : result;
}

/// A symmetric or triangular factor, or the square that it is written out to if the profile says
/// so.
int cutter::expanded(int factor, element_type type, problem_size problem) {
  const core::view v = terms_[factor].view;
  if (!core::is_banded(v) || core::is_narrow(v) || v.outside == core::outside_band::stored_zeros ||
      core::count(v.size) == 0 || !advice_.expands(type, problem, core::is_mirrored(v))) {
    return factor;
  }
  core::view square = plan_->temporary(v.type, v.size, layout_of(v));
  emit(square, factor);
  if (!core::is_mirrored(v)) {
    // The product still skips the zeros.
    square.stored = core::with_diagonal(v.stored);
    square.outside = core::outside_band::stored_zeros;
  }
  return array(square);
}

}  // namespace atidlas::planning

// NOLINTEND(misc-no-recursion)
