#include "planner/cutter.hpp"
#include "planner/scales.hpp"

// (A*B)*x is far cheaper as A*(B*x), and outer(x, y)*B as the outer product of x and trans(B)*y.
// But the user never asked for B*x, which may overflow or vanish where A*B and the result do not.
// So such a vector is kept as mantissas and exponents. No template multiplies a matrix in that
// form, so a thin one goes column by column, and other chains run as they were written.

// All recursion here is over one product's factors, whose depth is bounded.
// NOLINTBEGIN(misc-no-recursion)

namespace atidlas::planning {
namespace {

using ir::op;

constexpr element_type i32 = element_type::i32;

double as_real(std::int64_t count) { return static_cast<double>(count); }

/// Whether a product costs more than sending vectors through matrices of these sizes. For one that
/// is about four multiply-adds an element. Several have launches to pay for too, and are up against
/// a product that runs at full speed.
bool is_dearer(problem_size product, shape first, shape second, std::int64_t vectors = 1) {
  constexpr std::int64_t most_vectors = 64;
  const double elements = as_real(core::count(first)) + as_real(core::count(second));
  const double cost = vectors == 1 ? 4 * elements : as_real(vectors) * (32 * elements + 0x1p22);
  return vectors <= most_vectors &&
         as_real(product.m) * as_real(product.n) * as_real(product.k) > cost;
}

/// Whether computing in `type` in place of `own` loses nothing.
bool can_widen(element_type own, element_type type) {
  return detail::is_floating(own) && detail::wider(own, type) == type;
}

/// Stands for the exponent of a row without terms: below any other, and safe to add to.
constexpr std::int32_t lowest_exponent = -(1 << 24);

}  // namespace

/// Whether a term is a product that so many vectors are better sent through, factor by factor.
bool cutter::is_chain(int index, element_type type, std::int64_t vectors) const {
  const int rest = unscaled(terms_, index, type);
  term const& t = terms_[rest];
  if (t.product != rest || !can_widen(t.step.type, type)) return false;
  const shape left = terms_[t.step.inputs[0]].size();
  const shape right = terms_[t.step.inputs[1]].size();
  return is_dearer({left.rows, right.cols, left.cols}, left, right, vectors);
}

/// Whether a term is a column times a row, and its product of shape `result` is cheaper as such.
bool cutter::is_outer_product(int index, element_type type, shape result, bool is_on_right) const {
  term const& t = terms_[unscaled(terms_, index, type)];
  if (t.code() != op::multiply || !can_widen(t.step.type, type)) return false;
  term const& a = terms_[t.step.inputs[0]];
  term const& b = terms_[t.step.inputs[1]];
  if (!(a.same_columns && b.same_rows) && !(a.same_rows && b.same_columns)) return false;
  const std::int64_t depth = is_on_right ? t.size().rows : t.size().cols;
  const std::int64_t lines = is_on_right ? result.rows : result.cols;
  return is_dearer({result.rows, result.cols, depth}, {depth, lines}, result);
}

int cutter::chain_times(element_type type, int chain, int other, bool is_on_right) {
  const auto oriented = [&](core::view const& v) { return is_on_right ? transposed(v) : v; };
  const shape given = is_on_right ? core::turned(terms_[other].size()) : terms_[other].size();
  const shape size = is_on_right ? core::turned(terms_[chain].size()) : terms_[chain].size();
  const bool is_plain = terms_[other].code() == op::array && core::is_plain(terms_[other].view);
  const core::view columns = oriented(is_plain ? terms_[other].view : evaluate(other));
  const core::view results = plan_->temporary(type, {size.rows, given.cols});
  for (std::int64_t j = 0; j < given.cols; ++j) {
    const wide_vector v =
        through(type, chain, widened(type, array(col_of(columns, j))), is_on_right);
    emit(col_of(results, j), apply(op::ldexp, type, {v.mantissas, v.exponents}));
  }
  return array(oriented(results));
}

int cutter::outer_times(element_type type, int outer, int other, bool is_on_right) {
  const ir::instruction step = terms_[unscaled(terms_, outer, type)].step;
  const bool starts_with_column =
      terms_[step.inputs[0]].same_columns && terms_[step.inputs[1]].same_rows;
  const int summed = line_of(step.inputs[starts_with_column == is_on_right ? 0 : 1], !is_on_right);
  const int kept = line_of(step.inputs[starts_with_column == is_on_right ? 1 : 0], is_on_right);
  const wide_vector v =
      through(type, other, through_scales(type, outer, widened(type, summed)), !is_on_right);

  shape size{terms_[kept].size().rows, terms_[v.mantissas].size().rows};
  if (is_on_right) size = core::turned(size);
  const auto repeated = [&](int column, bool as_row) {
    return array(core::repeated(terms_[column].view, size, as_row));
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

cutter::wide_vector cutter::widened(element_type type, int column) {
  return widened(type, column, uniform({i32}, terms_[column].size()));
}

/// Evaluates `mantissas * 2^exponents` into arrays, with mantissas near 1.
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

/// The product of a factor, or if `turned` of its transpose, with `v`.
cutter::wide_vector cutter::through(element_type type, int factor, wide_vector v, bool turned) {
  v = through_scales(type, factor, v);
  factor = unscaled(terms_, factor, type);
  if (is_chain(factor, type, 1)) {
    const ir::instruction step = terms_[factor].step;
    v = through(type, step.inputs[turned ? 0 : 1], v, turned);
    return through(type, step.inputs[turned ? 1 : 0], v, turned);
  }

  const core::view stored = terms_[as_factor(factor, type)].view;
  const int matrix = array(turned ? transposed(stored) : stored);
  const shape size = terms_[matrix].size();
  const auto repeated = [&](int column, bool as_row) {
    return array(core::repeated(terms_[column].view, size, as_row));
  };
  const auto by_rows = [&](op code, element_type in, int elements) {
    const core::view results = plan_->temporary(in, {size.rows, 1});
    reduce_into(results, {code, in, 1, {elements}}, /*whole=*/false, terms_[matrix].nonzero);
    return array(results);
  };
  const int powers = repeated(v.exponents, true);

  // Each row is summed in units of its largest term.
  const int largest =
      by_rows(op::max, i32, apply(op::add, i32, {apply(op::exponent, type, {matrix}), powers}));
  const auto unit = [&](int column) {
    return apply(op::maximum, i32,
                 {column, uniform({i32, ir::scalar_bits(lowest_exponent)}, size)});
  };
  const int shifted =
      apply(op::ldexp, type,
            {matrix, apply(op::subtract, i32, {powers, unit(repeated(largest, false))})});
  const int sums =
      by_rows(op::sum, type, apply(op::multiply, type, {shifted, repeated(v.mantissas, true)}));
  return widened(type, sums, unit(largest));
}

}  // namespace atidlas::planning

// NOLINTEND(misc-no-recursion)
