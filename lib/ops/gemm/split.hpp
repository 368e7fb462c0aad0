#pragma once

#include <atidlas/templates.hpp>
#include <cstdint>
#include <string>
#include <string_view>

#include "codegen/bands.hpp"
#include "ir/kernel.hpp"

// Split-K. A product with few blocks and long sums cannot fill a device, so its depth is cut into
// slices, each with work-groups of its own. They write their sums to the workspace, and a second
// kernel adds those in a fixed order and runs the epilogue. With one slice there is neither. A
// batch is not split. Of a symmetric product, the slices sum only the lower triangle.
//
// With more blocks than compute units, the last round of blocks may leave most units idle. Then
// only the *tail* is split, which is the columns from `split_from` on.

namespace atidlas::ops {

/// The terms that the busiest unit sums, in blocks of full depth, if each of `split` blocks is cut
/// into `slices` and they all come after the `whole` ones.
double rounds_of_blocks(double whole, double split, double slices, double units);

class depth_split {
 public:
  /// How the work-groups are numbered.
  enum class grid : std::uint8_t {
    box,     ///< Dimensions 0 and 1 have all the blocks, and dimension 2 the slices.
    layers,  ///< Dimension 0 has the blocks that are needed, and dimension 2 the slices.
    line,    ///< Dimension 0 has the whole blocks, and then the tail's, slice after slice.
  };

  /// For the parameters of any blocked variant.
  template <class Parameters>
  depth_split(Parameters const& p, kernel_form const& form, grid numbering)
      : form_(form),
        block_{p.block_rows, p.block_cols},
        least_depth_(kernel_of(form).batches > 1 ? 0 : p.split_depth),
        groups_per_unit_(p.split_groups),
        granule_(p.block_depth),
        grid_(numbering) {}

  bool enabled() const { return least_depth_ > 0; }

  /// The product kernel's parameter list.
  std::string arguments() const;
  /// The same, with `partial_sums` even if there will be none.
  std::string arguments_with_workspace() const;
  /// Its first lines, which also define this work-group's slice: `k_begin` and `k_end`. If it is
  /// enabled, `is_partial` says whether that is not all.
  std::string prologue() const;
  /// In `layers`, what then defines `blocks`, which each slice has.
  std::string count_blocks() const;
  /// Defines `i0` and `j0` for the block with this index, in panels of so many.
  std::string locate(int panel, std::string_view index) const;
  /// In a `line`, the same for this work-group's block.
  std::string locate_own(int panel) const;
  /// The condition that the slice must sum some of an area.
  std::string is_needed(codegen::area const& a) const;
  /// Its way to dispose of `sum`, the slice's share of the product at `at`.
  std::string store(position const& at, std::string_view sum) const;
  /// The same where it `is_partial`.
  std::string save(position const& at, std::string_view sum) const;
  /// The second kernel, for work-groups of `items`.
  std::string finishing_kernel(std::int64_t items) const;

  /// Completes the launch of `product`, whose groups along dimensions 0 and 1 cover the result.
  /// `items` is as for `finishing_kernel`. The extras are the slices and `split_from`.
  launch_plan launches(launch product, std::int64_t items, device_limits const& device) const;

 private:
  struct cut {
    std::int64_t slices = 1;
    std::int64_t from = 0;  ///< A column.
  };

  bool halves() const { return enabled() && kernel_of(form_).is_symmetric; }
  std::string count_needed() const;
  std::int64_t needed_blocks() const;
  /// The most slices, up to `wanted`, for the columns from one on.
  std::int64_t slices_within(std::int64_t wanted, std::int64_t from) const;
  cut cut_for(std::int64_t units) const;

  kernel_form form_;
  shape block_;
  int least_depth_;
  int groups_per_unit_;
  int granule_;
  grid grid_;
};

}  // namespace atidlas::ops
