#pragma once

#include <atidlas/templates.hpp>
#include <cstdint>
#include <string>
#include <string_view>

#include "ops/gemm/split.hpp"
#include "ops/gemm/staging.hpp"

// All of a product on matrix units but the kernel that multiplies. Before that come the kernels
// that pack. After it, a portable one computes the blocks whose strips could not be scaled, which
// gives Inf, NaN and extreme magnitudes exactly IEEE's treatment. The last adds the slices of a
// split.

namespace atidlas::ops {

class tensor_core_product {
 public:
  struct blocking {
    int block_rows;
    int block_cols;
    int block_depth;
    int panel_blocks;
    int split_depth;
    int split_groups;
  };

  tensor_core_product(blocking const& blocks, kernel_form const& form)
      : blocks_(blocks),
        form_(form),
        staged_(kernel_of(form)),
        split_(blocks, form, depth_split::grid::layers) {}

  staging const& staged() const { return staged_; }
  kernel_form const& form() const { return form_; }

  std::string arguments() const { return split_.arguments_with_workspace(); }
  /// Those of the split and of the staging.
  std::string prologue() const { return split_.prologue() + workspace(); }
  /// Defines `blocks`, which a slice must sum.
  std::string count_blocks() const { return split_.count_blocks(); }
  /// Then defines `i0` and `j0` for the one with this index.
  std::string locate(std::string_view index) const;
  /// Runs `body` with `k_begin` and `k_end` narrowed to that block's terms.
  std::string within_block(std::string_view body) const;

  /// Disposes of the sums in `runs[count]`, which are vectors of `width` down a column. `place`
  /// defines `i` and `j` from `run`. All that they need is read before any is stored, so that the
  /// reads overlap even where the target is among them.
  std::string finish(int count, int width, std::string_view place) const;

  std::string other_kernels() const;
  /// The product's kernel has at most `most_groups` along dimension 0, each with `bytes_per_group`
  /// from `workspace` on.
  launch_plan launches(std::string_view kernel, std::int64_t most_groups, int bytes_per_group,
                       device_limits const& device) const;

 private:
  std::string workspace() const;
  std::string portable_kernel() const;

  blocking blocks_;
  kernel_form form_;
  staging staged_;
  depth_split split_;
};

}  // namespace atidlas::ops
