#include <utility>

#include "ir/arguments.hpp"
#include "planner/cutter.hpp"

// The cutter's handling of products: chains, and those that are better seen as reductions.

// All recursion here is over one chain's factors, so its depth is bounded.
// NOLINTBEGIN(misc-no-recursion)

namespace atidlas::planning {

using ir::op;

int cutter::multiply(element_type type, int lhs, int rhs) {
  ir::instruction step{op::product, type};
  int room = chain_order::most_factors - 1;
  for (int input : {lhs, rhs}) {
    term const& t = terms_[input];
    const bool chained =
        t.code() == op::product && t.step.type == type && factor_count(input) <= room;
    if (!chained) input = as_array(input);
    room = chain_order::most_factors - factor_count(input);
    step.add(input);
  }
  const shape left = terms_[lhs].size();
  const shape right = terms_[rhs].size();
  term& t = add(step, {left.rows, right.cols, left.batches == 1 ? right.batches : left.batches});
  t.argument_bytes = 2 * ir::operand_bytes(t.view);
  for (const int input : step.slots()) {
    term const& factor = terms_[input];
    t.argument_bytes += factor.code() == op::product
                            ? factor.argument_bytes - 2 * ir::operand_bytes(factor.view)
                            : ir::structure_bytes(factor.view);
  }
  t.product = last();
  return last();
}

int cutter::factor_count(int index) const {
  term const& t = terms_[index];
  if (t.code() != op::product) return 1;
  return factor_count(t.step.inputs[0]) + factor_count(t.step.inputs[1]);
}

void cutter::collect_factors(int index, chain& into) const {
  if (terms_[index].code() != op::product) {
    into.factors.at(into.length++) = index;
    return;
  }
  for (const int input : terms_[index].step.slots()) collect_factors(input, into);
}

/// Evaluates all of a chain but its last product, which leaves that with arrays as inputs.
void cutter::order_chain(int product) {
  if (factor_count(product) <= 2) return;
  chain c;
  collect_factors(product, c);
  std::array<std::int64_t, chain_order::most_factors + 1> extents{terms_[product].size().rows};
  for (int i = 0; i < c.length; ++i) extents.at(i + 1) = terms_[c.factors.at(i)].size().cols;
  const chain_order order{std::span(extents).first(c.length + 1)};
  const auto [lhs, rhs] = bracket(c, order, 0, c.length - 1, terms_[product].step.type);
  terms_[product].step.inputs = {lhs, rhs};
}

/// The two arrays whose product is that of factors `first` to `last`.
std::array<int, 2> cutter::bracket(chain const& c, chain_order const& order, int first, int last,
                                   element_type type) {
  const auto product_of = [&](int from, int to) {
    if (from == to) return c.factors.at(from);
    const auto [lhs, rhs] = bracket(c, order, from, to, type);
    return cut_off(multiply(type, lhs, rhs));
  };
  const int middle = order.split(first, last);
  return {product_of(first, middle), product_of(middle + 1, last)};
}

/// A symmetric or triangular factor, or the square that it is written out to if the profile says
/// so.
int cutter::expanded(int factor, element_type type, problem_size problem) {
  const core::view v = terms_[factor].view;
  if (!core::is_banded(v) || core::is_narrow(v) || v.outside == core::beyond::stored_zeros ||
      core::count(v.size) == 0 || !advice_.expands(type, problem, core::is_mirrored(v))) {
    return factor;
  }
  core::view square = plan_->temporary(v.type, v.size, layout_of(v));
  emit(square, factor);
  if (!core::is_mirrored(v)) {
    // The product still skips the zeros.
    square.stored = core::with_diagonal(v.stored);
    square.outside = core::beyond::stored_zeros;
  }
  return array(square);
}

/// If a product of two arrays has few enough columns, computes each as a matrix-vector product, and
/// makes the term the array of the results. Likewise with few rows.
void cutter::route(int product) {
  const ir::instruction step = terms_[product].step;
  if (step.code != op::product) return;
  const shape size = terms_[product].size();
  core::view matrix = terms_[step.inputs[0]].view;
  core::view vectors = terms_[step.inputs[1]].view;
  const problem_size problem{size.rows, size.cols, matrix.size.cols};
  const bool by_rows = size.rows < size.cols;
  if (by_rows) matrix = transposed(std::exchange(vectors, transposed(matrix)));
  if (size.batches > 1 || problem.k == 0 || !core::is_plain(vectors) ||
      !advice_.as_gemv(step.type, problem)) {
    const int lhs = expanded(step.inputs[0], step.type, problem);
    const int rhs = expanded(step.inputs[1], step.type, problem);
    terms_[product].step.inputs = {lhs, rhs};
    return;
  }

  const core::view results = plan_->temporary(step.type, {matrix.size.rows, vectors.size.cols});
  for (std::int64_t j = 0; j < vectors.size.cols; ++j) {
    multiply_vector(col_of(results, j), matrix, col_of(vectors, j));
  }
  const int computed = array(by_rows ? transposed(results) : results);
  terms_[product] = terms_[computed];
}

}  // namespace atidlas::planning

// NOLINTEND(misc-no-recursion)
