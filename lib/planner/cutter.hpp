#pragma once

#include <atidlas/device.hpp>
#include <cstddef>
#include <span>
#include <vector>

#include "ir/kernel.hpp"
#include "planner/chain.hpp"
#include "planner/placement.hpp"
#include "planner/term.hpp"

namespace atidlas::planning {

/// Builds terms from the leaves up, and cuts one off as a kernel of its own whenever the next
/// would hold two products, or more than the device takes. Terms are known by their index.
class cutter {
 public:
  explicit cutter(device const& on);

  /// Forgets the last statement, but keeps its memory.
  void clear();

  term const& operator[](int index) const { return terms_[index]; }

  // Terms without inputs.
  int array(core::view const& v, placement const& where);
  int index(element_type type, placement const& where);
  int uniform(ir::node const& scalar_or_constant, shape size);
  int scaled_target(core::view const& target, ir::node const& beta);

  /// An elementwise operation.
  int apply(ir::op code, element_type type, int first, int second, int third = 0);
  /// A product. An input that is itself a product continues a chain, which is ordered later.
  int multiply(element_type type, int lhs, int rhs);

  /// Emits the kernel that evaluates a term into a temporary, and returns that.
  core::view evaluate(int index);
  /// Emits the last kernel or, if it would overwrite what it reads, that and a copy.
  void assign(core::view const& target, int index);

  std::span<ir::kernel> kernels() { return std::span(kernels_).first(kernel_count_); }

 private:
  struct chain {
    std::array<int, chain_order::most_factors> factors{};
    int length = 0;
  };

  term& add(ir::op code, element_type type, shape size);
  int last() const { return static_cast<int>(terms_.size()) - 1; }
  int array(core::view const& v) { return array(v, {.size = v.size}); }
  /// The array that a term is evaluated into.
  int cut_off(int index);
  bool fits(int index);
  int exact_argument_bytes(int index);
  int factor_count(int index) const;
  void collect_factors(int index, chain& into) const;
  void order_chain(int product);
  std::array<int, 2> bracket(chain const& c, chain_order const& order, int first, int last,
                             element_type type);
  core::view temporary(element_type type, shape size, layout order);
  ir::kernel const& emit(core::view const& target, int index);

  int argument_budget_;
  device_kind kind_;
  std::vector<term> terms_;
  std::vector<ir::kernel> kernels_;  ///< Past `kernel_count_`, they are kept for their capacity.
  std::size_t kernel_count_ = 0;
  int temporary_count_ = 0;
  std::vector<core::view const*> counted_;
};

}  // namespace atidlas::planning
