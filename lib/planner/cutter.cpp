#include "planner/cutter.hpp"

#include <algorithm>
#include <atidlas/error.hpp>
#include <string>
#include <utility>

#include "ir/arguments.hpp"
#include "planner/extract.hpp"

// All recursion here is over one kernel's terms or one chain's factors, so its depth is bounded.
// NOLINTBEGIN(misc-no-recursion)

namespace atidlas::planning {
namespace {

using ir::op;

constexpr core::view no_elements;

}  // namespace

cutter::cutter(device const& on)
    : argument_budget_(static_cast<int>(std::min<std::int64_t>(on.limits().argument_bytes,
                                                               ir::most_argument_bytes)) -
                       ir::fixed_bytes),
      kind_(on.kind()) {}

void cutter::clear() {
  terms_.clear();
  kernel_count_ = 0;
  temporary_count_ = 0;
}

term& cutter::add(op code, element_type type, shape size) {
  term& t = terms_.emplace_back(code, type, no_elements);
  t.view.size = size;
  return t;
}

int cutter::array(core::view const& v, placement const& where) {
  term& t = terms_.emplace_back(op::array, v.type, v);
  apply_placement(t.view, where);
  t.argument_bytes = ir::operand_bytes(core::is_banded(t.view));
  if (t.view.row_stride != 0 && t.view.col_stride != 0) {
    t.row_major_lead = layout_of(t.view) == layout::row_major ? 1 : -1;
  }
  return last();
}

// An index is the address in a view that has no memory, so placing it takes nothing more.
int cutter::index(element_type type, placement const& where) {
  term& t = terms_.emplace_back(op::row_index, type, core::view{.type = type, .col_stride = 0});
  apply_placement(t.view, where);
  t.view.stored = {};
  t.argument_bytes = ir::operand_bytes(false);
  return last();
}

int cutter::uniform(ir::node const& scalar_or_constant, shape size) {
  term& t = add(scalar_or_constant.code, scalar_or_constant.type, size);
  t.scalar = &scalar_or_constant;
  t.argument_bytes = ir::scalar_bytes;
  return last();
}

int cutter::scaled_target(core::view const& target, ir::node const& beta) {
  term& t = terms_.emplace_back(op::scaled_target, target.type, target);
  t.scalar = &beta;
  t.argument_bytes = ir::operand_bytes(false) + ir::scalar_bytes;
  return last();
}

int cutter::apply(op code, element_type type, int first, int second, int third) {
  std::array inputs{first, second, third};
  const std::span used = std::span(inputs).first(ir::info(code).arity);
  // The first product keeps the elementwise work that was written before it.
  for (bool seen = false; int& input : used) {
    if (terms_[input].product >= 0 && std::exchange(seen, true)) input = cut_off(input);
  }
  while (true) {
    term& t = add(code, type, terms_[first].view.size);
    for (std::size_t i = 0; i < used.size(); ++i) {
      term const& below = terms_[used[i]];
      t.inputs[i] = used[i];
      t.instructions += below.instructions;
      t.argument_bytes += below.argument_bytes;
      t.row_major_lead += below.row_major_lead;
      t.product = std::max(t.product, below.product);
    }
    if (fits(last())) return last();

    int& largest = *std::ranges::max_element(used, {}, [&](int input) {
      return terms_[input].instructions + terms_[input].argument_bytes;
    });
    if (terms_[largest].code == op::array && !core::is_banded(terms_[largest].view)) {
      throw device_error("the device takes too few bytes of kernel arguments for '" +
                         std::string(ir::info(code).name) + "'");
    }
    largest = cut_off(largest);
  }
}

bool cutter::fits(int index) {
  if (terms_[index].instructions > ir::kernel::most_instructions) return false;
  if (terms_[index].argument_bytes > argument_budget_) {
    counted_.clear();
    terms_[index].argument_bytes = exact_argument_bytes(index);
  }
  return terms_[index].argument_bytes <= argument_budget_;
}

/// Leaves out the views in `counted_`, and adds the others to it.
int cutter::exact_argument_bytes(int index) {
  term const& t = terms_[index];
  if (t.code == op::array || t.code == op::row_index) {
    if (std::ranges::any_of(counted_, [&](auto const* v) { return *v == t.view; })) return 0;
    counted_.push_back(&t.view);
  }
  const int arity = ir::info(t.code).arity;
  if (arity == 0 || t.code == op::product) return t.argument_bytes;
  int bytes = 0;
  for (int i = 0; i < arity; ++i) bytes += exact_argument_bytes(t.inputs[i]);
  return bytes;
}

int cutter::multiply(element_type type, int lhs, int rhs) {
  std::array inputs{lhs, rhs};
  int room = chain_order::most_factors - 1;
  for (int& input : inputs) {
    term const& t = terms_[input];
    const bool chained = t.code == op::product && t.type == type && factor_count(input) <= room;
    if (!chained && t.code != op::array) input = cut_off(input);
    room = chain_order::most_factors - factor_count(input);
  }
  term& t = add(op::product, type, {terms_[lhs].view.size.rows, terms_[rhs].view.size.cols});
  t.inputs[0] = inputs[0];
  t.inputs[1] = inputs[1];
  t.argument_bytes = 2 * ir::operand_bytes(false);
  t.product = last();
  return last();
}

int cutter::factor_count(int index) const {
  term const& t = terms_[index];
  return t.code == op::product ? factor_count(t.inputs[0]) + factor_count(t.inputs[1]) : 1;
}

void cutter::collect_factors(int index, chain& into) const {
  if (terms_[index].code != op::product) {
    into.factors.at(into.length++) = index;
    return;
  }
  collect_factors(terms_[index].inputs[0], into);
  collect_factors(terms_[index].inputs[1], into);
}

/// Evaluates all of a chain but its last product, which leaves that with arrays as inputs.
void cutter::order_chain(int product) {
  if (factor_count(product) == 2) return;
  chain c;
  collect_factors(product, c);
  std::array<std::int64_t, chain_order::most_factors + 1> extents{terms_[product].view.size.rows};
  for (int i = 0; i < c.length; ++i) extents.at(i + 1) = terms_[c.factors.at(i)].view.size.cols;
  const chain_order order{std::span(extents).first(c.length + 1)};
  const auto [lhs, rhs] = bracket(c, order, 0, c.length - 1, terms_[product].type);
  terms_[product].inputs = {lhs, rhs};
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

core::view cutter::temporary(element_type type, shape size, layout order) {
  core::view result = core::dense_view(type, size, order);
  if (core::count(size) > 0) result.temporary = temporary_count_++;
  return result;
}

ir::kernel const& cutter::emit(core::view const& target, int index) {
  if (terms_[index].product >= 0) order_chain(terms_[index].product);
  if (kernel_count_ == kernels_.size()) kernels_.emplace_back();
  ir::kernel& k = kernels_[kernel_count_++];
  extract_kernel(terms_, index, target, kind_, k);
  return k;
}

core::view cutter::evaluate(int index) {
  term const& t = terms_[index];
  const element_type type = ir::result_type(t.code, t.type);
  const core::view result =
      temporary(type == element_type::boolean ? element_type::i32 : type, t.view.size,
                t.row_major_lead > 0 ? layout::row_major : layout::column_major);
  if (core::is_temporary(result)) emit(result, index);
  return result;
}

int cutter::cut_off(int index) { return array(evaluate(index)); }

void cutter::assign(core::view const& target, int index) {
  if (!has_hazard(emit(target, index))) return;
  --kernel_count_;
  const core::view scratch = temporary(target.type, target.size, layout_of(target));
  emit(scratch, index);
  emit(target, array(scratch));
}

}  // namespace atidlas::planning

// NOLINTEND(misc-no-recursion)
