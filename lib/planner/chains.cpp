#include "planner/cutter.hpp"
#include "planner/scales.hpp"

// (A*B)*x is far cheaper as A*(B*x), and outer(x, y)*B as the outer product of x and trans(B)*y.
// But the user never asked for B*x, which may overflow or vanish where A*B and the result do not.
// So such a vector is kept as mantissas and exponents. A matrix could not be multiplied in that
// form, so chains of matrices run as they were written.

// All recursion here is over one product's factors, whose depth is bounded.
// NOLINTBEGIN(misc-no-recursion)

namespace atidlas::planning {
namespace {

using ir::op;
using spread = placement::spread;

constexpr element_type i32 = element_type::i32;

/// Whether a product costs more than two passes over matrices of these sizes, which do about four
/// times its work on each element.
bool is_dearer(problem_size product, shape first, shape second) {
  const auto real = [](std::int64_t count) { return static_cast<double>(count); };
  return real(product.m) * real(product.n) * real(product.k) >
         4 * (real(core::count(first)) + real(core::count(second)));
}

/// Stands for the exponent of a row without terms: below any other, and safe to add to.
ir::node const& lowest_exponent() {
  static const ir::node lowest{.type = i32, .value = ir::scalar_bits(std::int32_t{-(1 << 24)})};
  return lowest;
}

}  // namespace

/// Whether a term is a product that a vector is better sent through, factor by factor.
bool cutter::is_chain(int index, element_type type) const {
  const int rest = unscaled(terms_, index, type);
  term const& t = terms_[rest];
  if (t.product != rest || t.step.type != type) return false;
  const shape left = terms_[t.step.inputs[0]].size();
  const shape right = terms_[t.step.inputs[1]].size();
  return is_dearer({left.rows, right.cols, left.cols}, left, right);
}

/// Whether a term is a column times a row, and its product of shape `result` is cheaper as such.
bool cutter::is_outer_product(int index, element_type type, shape result, bool is_on_right) const {
  term const& t = terms_[unscaled(terms_, index, type)];
  if (t.code() != op::multiply || t.step.type != type) return false;
  term const& a = terms_[t.step.inputs[0]];
  term const& b = terms_[t.step.inputs[1]];
  if (!(a.same_columns && b.same_rows) && !(a.same_rows && b.same_columns)) return false;
  const std::int64_t depth = is_on_right ? t.size().rows : t.size().cols;
  const std::int64_t lines = is_on_right ? result.rows : result.cols;
  return is_dearer({result.rows, result.cols, depth}, {depth, lines}, result);
}

int cutter::chain_times(element_type type, int chain, int vector, bool is_on_right) {
  const int column = line_of(vector, is_on_right);
  const wide_vector given = widened(type, column, uniform(zero_scalar, i32, terms_[column].size()));
  const int result = through(type, chain, given, is_on_right, /*is_last=*/true).mantissas;
  return is_on_right ? array(transposed(terms_[result].view)) : result;
}

int cutter::outer_times(element_type type, int outer, int other, bool is_on_right) {
  const ir::instruction step = terms_[unscaled(terms_, outer, type)].step;
  const bool starts_with_column =
      terms_[step.inputs[0]].same_columns && terms_[step.inputs[1]].same_rows;
  const int summed = line_of(step.inputs[starts_with_column == is_on_right ? 0 : 1], !is_on_right);
  const int kept = line_of(step.inputs[starts_with_column == is_on_right ? 1 : 0], is_on_right);
  wide_vector v = widened(type, summed, uniform(zero_scalar, i32, terms_[summed].size()));
  v = through(type, other, through_scales(type, outer, v), !is_on_right, /*is_last=*/false);

  shape size{terms_[kept].size().rows, terms_[v.mantissas].size().rows};
  if (is_on_right) size = core::turned(size);
  const auto repeated = [&](int column, bool as_row) {
    return array(core::view(terms_[column].view),
                 {.size = size, .vector = spread::each_col, .transposed = as_row});
  };
  const int shifted =
      apply(op::ldexp, type, {repeated(kept, is_on_right), repeated(v.exponents, !is_on_right)});
  return apply(op::multiply, type, {shifted, repeated(v.mantissas, !is_on_right)});
}

/// The first row or column of a term, whose others are the same, as an array of one column.
int cutter::line_of(int broadcast, bool is_row) {
  term const& t = terms_[broadcast];
  const shape size = is_row ? shape{1, t.size().cols} : shape{t.size().rows, 1};
  core::view line = t.view;
  if (t.code() != op::array || !core::is_plain(line)) {
    line = plan_->temporary(t.step.result(), size);
    emit(line, broadcast);
  }
  line.size = size;
  return array(is_row ? transposed(line) : line);
}

/// Evaluates `mantissas * 2^exponents` into arrays, with each mantissa from 1 to 2.
cutter::wide_vector cutter::widened(element_type type, int mantissas, int exponents) {
  const shape size = terms_[mantissas].size();
  const auto stored = [&](int index) {
    const core::view result = plan_->temporary(terms_[index].step.result(), size);
    emit(result, index);
    return array(result);
  };
  const int excess = apply(op::exponent, type, {mantissas});
  return {stored(apply(op::ldexp, type, {mantissas, apply(op::negate, i32, {excess})})),
          stored(apply(op::add, i32, {exponents, excess}))};
}

cutter::wide_vector cutter::through_scales(element_type type, int factor, wide_vector v) {
  for (auto s = outer_scale(terms_, factor, type); s; s = outer_scale(terms_, s->of, type)) {
    if (s->code == op::negate) {
      v = widened(type, apply(op::negate, type, {v.mantissas}), v.exponents);
      continue;
    }
    const int exponent = apply(op::exponent, type, {s->by});
    const int mantissa = apply(op::ldexp, type, {s->by, apply(op::negate, i32, {exponent})});
    v = widened(
        type, apply(s->code, type, {v.mantissas, mantissa}),
        apply(s->code == op::divide ? op::subtract : op::add, i32, {v.exponents, exponent}));
  }
  return v;
}

/// The product of a factor, or if `turned` of its transpose, with `v`. The last product of a chain
/// is one that the user asked for, so it is a plain vector and has no exponents.
cutter::wide_vector cutter::through(element_type type, int factor, wide_vector v, bool turned,
                                    bool is_last) {
  v = through_scales(type, factor, v);
  factor = unscaled(terms_, factor, type);
  if (is_chain(factor, type)) {
    const ir::instruction step = terms_[factor].step;
    v = through(type, step.inputs[turned ? 0 : 1], v, turned, /*is_last=*/false);
    return through(type, step.inputs[turned ? 1 : 0], v, turned, is_last);
  }

  const core::view stored = terms_[as_factor(factor, type)].view;
  const int matrix = array(turned ? transposed(stored) : stored);
  const shape size = terms_[matrix].size();
  const auto repeated = [&](int column, bool as_row) {
    return array(core::view(terms_[column].view),
                 {.size = size, .vector = spread::each_col, .transposed = as_row});
  };
  const auto by_rows = [&](op code, element_type in, int elements) {
    const core::view results = plan_->temporary(in, {size.rows, 1});
    reduce_into(results, {code, in, 1, {elements}}, /*whole=*/false, terms_[matrix].nonzero);
    return array(results);
  };
  const auto sums_shifted_by = [&](int powers) {
    const int shifted = apply(op::ldexp, type, {matrix, powers});
    return by_rows(op::sum, type,
                   apply(op::multiply, type, {shifted, repeated(v.mantissas, true)}));
  };
  const int powers = repeated(v.exponents, true);
  if (is_last) return {sums_shifted_by(powers), -1};

  // Each row is summed in units of its largest term.
  const int largest =
      by_rows(op::max, i32, apply(op::add, i32, {apply(op::exponent, type, {matrix}), powers}));
  const auto unit = [&](int column) {
    return apply(op::maximum, i32, {column, uniform(lowest_exponent(), i32, size)});
  };
  const int sums =
      sums_shifted_by(apply(op::subtract, i32, {powers, unit(repeated(largest, false))}));
  return widened(type, sums, unit(largest));
}

}  // namespace atidlas::planning

// NOLINTEND(misc-no-recursion)
