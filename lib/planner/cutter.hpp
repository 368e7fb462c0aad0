#pragma once

#include <atidlas/device.hpp>
#include <functional>
#include <initializer_list>
#include <vector>

#include "ir/kernel.hpp"
#include "planner/chain.hpp"
#include "planner/kernel_list.hpp"
#include "planner/placement.hpp"
#include "planner/term.hpp"

namespace atidlas::planning {

/// Whether a product is to be computed as matrix-vector products, one for each of its columns or,
/// if those are fewer, its rows.
using product_routing = std::function<bool(element_type, problem_size)>;

/// Builds terms from the leaves up, and cuts one off as a kernel of its own whenever the next would
/// hold two products, or more than the device takes. Reductions and calls are always cut off, and
/// left for the merger to join to their neighbours. Terms are known by their index.
class cutter {
 public:
  cutter(int argument_bytes, product_routing as_gemv, kernel_list& plan);

  /// Forgets the last statement's terms, but keeps their memory.
  void clear() { terms_.clear(); }

  term const& operator[](int index) const { return terms_[index]; }

  // Terms without inputs.
  int array(core::view const& v, placement const& where);
  int array(core::view const& v) { return array(v, {.size = v.size}); }
  /// `i + j * col_step`, before it is placed.
  int index(std::int64_t col_step, placement const& where);
  int uniform(ir::node const& value, element_type type, shape size);

  /// An elementwise operation, whose inputs are terms.
  int apply(ir::instruction step);
  int apply(ir::op code, element_type type, std::initializer_list<int> inputs);
  /// `take_row` or `take_col`.
  int take(ir::op code, int source, int indices);
  /// A product. An input that is itself a product continues a chain, which is ordered later.
  int multiply(element_type type, int lhs, int rhs);

  // These emit the kernels that compute something into a temporary, and return that.
  core::view evaluate(int index);
  core::view reduce(ir::instruction const& step, bool whole);
  core::view call(ir::instruction step, shape size);

  /// Emits the last kernel or, if it would overwrite what it reads, that and a copy.
  void assign(core::view const& target, int index);

 private:
  struct chain {
    std::array<int, chain_order::most_factors> factors{};
    int length = 0;
  };

  term& add(ir::instruction const& step, shape size);
  int last() const { return static_cast<int>(terms_.size()) - 1; }
  /// The array that a term is evaluated into.
  int cut_off(int index) { return array(evaluate(index)); }
  int as_array(int index) { return terms_[index].code() == ir::op::array ? index : cut_off(index); }
  bool fits(int index);
  int exact_argument_bytes(int index);
  ir::kernel const& emit(core::view const& target, int index, ir::lines reduces = ir::lines::none);
  /// `results` is a column, of one element if `whole`.
  void reduce_into(core::view results, ir::instruction step, bool whole);

  // In products.cpp.
  int factor_count(int index) const;
  void collect_factors(int index, chain& into) const;
  std::array<int, 2> bracket(chain const& c, chain_order const& order, int first, int last,
                             element_type type);
  void order_chain(int product);
  void route(int product);

  int argument_budget_;
  product_routing as_gemv_;
  kernel_list* plan_;
  std::vector<term> terms_;
  std::vector<core::view const*> counted_;
};

}  // namespace atidlas::planning
