#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ir/kernel.hpp"
#include "planner/iteration_space.hpp"
#include "planner/kernel_list.hpp"

namespace atidlas::planning {

/// Joins kernels that can share a pass.
///
/// A value that one kernel stores and the next loads from the same place is handed over in a
/// register, and a temporary that nothing else reads is then never stored. That one rule gives
/// `fuse`, the work above a reduction or a call, the work below a matrix-vector product, a
/// reduction that feeds its own line, and one above a product or a pairwise reduction.
class merger {
 public:
  merger(int argument_bytes, std::int64_t compute_units, batching how)
      : argument_bytes_(argument_bytes), compute_units_(compute_units), batching_(how) {}

  /// If it `may_take_as_line` a short vector, several passes over that are one kernel.
  void merge(kernel_list& plan, bool may_take_as_line);

 private:
  /// How one kernel's elements lie among those that another iterates over.
  enum class fit : std::uint8_t { as_is, transposed, each_col, each_row, everywhere };
  static fit fit_of_results(ir::kernel const& host);

  struct temporary {
    std::size_t last_reader = 0;
    int readers = 0;
    bool avoidable = false;  ///< It is a product that only reductions of lines read.
  };

  static bool reframe(ir::kernel& guest, ir::kernel const& host, fit how);
  std::size_t merge_forwards(std::span<ir::kernel> kernels, std::size_t from);
  bool try_merging(ir::kernel const& earlier, ir::kernel const& later, std::size_t position);
  bool try_nesting(ir::kernel const& inner, ir::kernel const& outer, std::size_t position);
  bool join_guest(ir::kernel const& host, bool guest_is_earlier, std::size_t position,
                  bool keeps_outputs);
  bool combine(ir::kernel const& first, ir::kernel const& second, std::size_t position,
               bool keeps_outputs);
  bool is_dead(core::view const& written, std::size_t position) const;
  bool is_runnable() const;
  bool pays(bool turns_a_reduction) const;
  bool forces_a_product_out() const;
  void count_readers(kernel_list& plan);
  void note_reads(ir::kernel const& k, std::size_t position);

  int argument_bytes_;
  std::int64_t compute_units_;
  batching batching_;
  bool may_take_as_line_ = false;
  std::vector<temporary> temporaries_;
  ir::kernel guest_;  ///< One of two kernels, in the other's shape.
  ir::kernel host_;   ///< The other, if it had to change too.
  ir::kernel merged_;
};

}  // namespace atidlas::planning
