#pragma once

#include <atidlas/templates.hpp>
#include <cstdint>
#include <string>
#include <string_view>

#include "ops/shared/checks.hpp"

// How a GPU takes a batch of small problems in one launch. A *team* of work-items, its *lanes*,
// keeps one problem in registers, and a work-group has as many teams as fit. So a tiny matrix gets
// one work-item, and a small one a work-group, from the same text. A matrix may also be cut into
// *parts*, such as its right-hand sides, each of which has a team.

namespace atidlas::ops {

class teams {
 public:
  /// With `lanes` 0, a work-group is one team.
  teams(int group_size, int lanes)
      : group_size_(group_size), lanes_(lanes > 0 ? lanes : group_size) {}

  int lanes() const { return lanes_; }
  int per_group() const { return group_size_ / lanes_; }
  refusal why_invalid() const;

  /// Declares an array that a team shares. It belongs among a kernel's `declarations`.
  std::string shared(std::string_view type, std::string_view name, int length) const;
  std::int64_t shared_bytes(std::int64_t element_bytes, int length) const;
  std::string_view address_space() const { return lanes_ == 1 ? "private" : "local"; }
  /// Makes what a team wrote there visible to it. Every team of a group must reach it.
  std::string_view barrier() const;

  struct kernel_text {
    std::string_view name;
    std::string_view more_arguments{};
    std::string declarations{};  ///< Statements here may change `group`, the work-group's number.
    std::string body;
  };
  /// The body's loads and stores are of the team's matrix. It knows `lane`, `part` and `parts`, and
  /// `height` and `width`: the target's extents, or 0 for a team that is past the batch's end.
  std::string kernel(kernel_form const& form, kernel_text const& text) const;
  launch_plan plan(kernel_form const& form, std::string_view name, std::int64_t parts = 1) const;

 private:
  int pitch(int length) const;

  int group_size_;
  int lanes_;
};

/// Runs `body` for each `index` below `count`. The loop is unrolled, so that arrays which it
/// indexes can stay in registers.
std::string unrolled(std::string_view index, int count, std::string_view body);

/// The same from `first` on. Indices from `needed` on, which is OpenCL C, may be skipped.
std::string unrolled_while(std::string_view index, int first, int count, std::string_view needed,
                           std::string_view body);

}  // namespace atidlas::ops
